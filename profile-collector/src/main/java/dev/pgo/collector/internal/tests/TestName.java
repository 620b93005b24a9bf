package dev.pgo.collector.internal.tests;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * What a profile calls a test. The frameworks' classes are in the host's loaders, so they are read by reflection.
 *
 * @param text such as {@code com.acme.CartTest.total(int)[2]} or {@code com.acme.CartBench.total[items=10]}
 * @param arguments a hash of the displayed arguments of a test that is named by its number, or 0
 * @param operationsPerCall what one call of a benchmark method counts for
 */
record TestName(String text, int arguments, int operationsPerCall) {
    /** What {@link Object#toString} and the names of lambdas add, which differs from run to run. */
    private static final Pattern ADDRESSES = Pattern.compile("@\\p{XDigit}+|\\$\\$Lambda[$/\\w]*");

    /** Names a {@code TestDescriptor} of the JUnit Platform by the parts of its unique id. */
    static TestName ofPlatform(Object descriptor) throws ReflectiveOperationException {
        StringBuilder text = new StringBuilder();
        boolean numbered = false;
        for (Object segment : (List<?>) get(ofDescriptor(descriptor, "getUniqueId"), "getSegments")) {
            String type = (String) get(segment, "getType");
            String value = (String) get(segment, "getValue");
            if (type.equals("engine")) {
                // A suite's id leads up to that of an engine inside it.
                text.setLength(0);
            } else if (value.startsWith("#")) {
                text.append('[').append(value, 1, value.length()).append(']');
                numbered = true;
            } else {
                text.append(text.length() == 0 ? "" : type.startsWith("nested-class") ? "$" : ".");
                text.append(value, 0, value.length() - (value.endsWith("()") ? 2 : 0));
            }
        }
        String shown = (String) ofDescriptor(descriptor, "getDisplayName");
        int arguments = numbered ? ADDRESSES.matcher(shown).replaceAll("").hashCode() : 0;
        return new TestName(text.length() == 0 ? shown : text.toString(), arguments, 1);
    }

    /** Names a {@code Description} of JUnit 4. */
    static TestName ofJunit4(Object description) throws ReflectiveOperationException {
        Object method = description.getClass().getMethod("getMethodName").invoke(description);
        String text = get(description, "getClassName") + (method == null ? "" : "." + method);
        return new TestName(ADDRESSES.matcher(text).replaceAll(""), 0, 1);
    }

    /** Names a benchmark by its method, since {@code BenchmarkParams} has the name of its group if it is in one. */
    static TestName ofBenchmark(Object params, String method) throws ReflectiveOperationException {
        String group = (String) get(params, "getBenchmark");
        List<String> values = new ArrayList<>();
        for (Object key : (Collection<?>) get(params, "getParamsKeys")) {
            values.add(key + "="
                    + params.getClass().getMethod("getParam", String.class).invoke(params, key));
        }
        return new TestName(
                group.substring(0, group.lastIndexOf('.') + 1) + method + (values.isEmpty() ? "" : values), 0, (Integer)
                        get(params, "getOpsPerInvocation"));
    }

    /** Calls a getter through the interface, since a descriptor's own class need not be public or exported. */
    static Object ofDescriptor(Object descriptor, String getter) throws ReflectiveOperationException {
        ClassLoader loader = descriptor.getClass().getClassLoader();
        return Objects.requireNonNull(Class.forName("org.junit.platform.engine.TestDescriptor", false, loader)
                .getMethod(getter)
                .invoke(descriptor));
    }

    static Object get(Object target, String getter) throws ReflectiveOperationException {
        return Objects.requireNonNull(target.getClass().getMethod(getter).invoke(target));
    }
}
