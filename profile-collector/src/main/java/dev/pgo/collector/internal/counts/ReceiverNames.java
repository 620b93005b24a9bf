package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.runtime.PgoHost;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Names receiver types the same way in every run. A lambda is named after its body, as in {@code
 * a.B$$Lambda:a.B.lambda$run$0(I)V}, and a proxy after its interfaces, as in {@code $Proxy:a.Service}.
 */
final class ReceiverNames {
    private static final String LAMBDA = "$$Lambda";
    private static final int MOST_REMEMBERED = 1 << 16;

    private static final Set<String> BOXES = Set.of(
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Double",
            "java/lang/Float",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Number",
            "java/lang/Short");

    private static final Set<String> HOUSEKEEPING =
            Set.of("java/lang/Object", "java/lang/invoke/SerializedLambda", "java/io/NotSerializableException");

    private final Map<String, String> byClassName = new HashMap<>();

    synchronized String of(Class<?> type) {
        String name = byClassName.get(type.getName());
        if (name == null) {
            if (byClassName.size() == MOST_REMEMBERED) {
                byClassName.clear();
            }
            name = StableNames.of(nameOf(type));
            byClassName.put(type.getName(), name);
        }
        return name;
    }

    private static String nameOf(Class<?> type) {
        if (type.isArray()) {
            return nameOf(type.getComponentType()) + "[]";
        }
        String name = type.getName();
        if (type.isHidden()) {
            int lambda = name.lastIndexOf(LAMBDA);
            return lambda < 0
                    ? name.substring(0, name.lastIndexOf('/'))
                    : name.substring(0, lambda) + LAMBDA + bodyOf(type);
        }
        if (type.getSuperclass() == Proxy.class) {
            StringBuilder proxy = new StringBuilder("$Proxy");
            char separator = ':';
            for (Class<?> implemented : type.getInterfaces()) {
                proxy.append(separator).append(implemented.getName());
                separator = '&';
            }
            return proxy.toString();
        }
        return name;
    }

    /** Beside its body, a lambda's class calls only what constructs it, boxes its values and serialises it. */
    private static String bodyOf(Class<?> lambda) {
        StringBuilder conversions = new StringBuilder();
        for (String[] method : PgoHost.methodsNamedBy(lambda)) {
            String named = ":" + StableNames.method(method[0], method[1], method[2]);
            boolean boxes = BOXES.contains(method[0]) && (method[1].equals("valueOf") || method[1].endsWith("Value"));
            if (boxes) {
                conversions.append(named);
            } else if (!method[1].equals("<init>")
                    || !(HOUSEKEEPING.contains(method[0]) || method[0].contains(LAMBDA))) {
                return named;
            }
        }
        return conversions.toString();
    }
}
