package dev.pgo.interop.internal.iprof;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.MethodName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A method as an {@code .iprof} names it.
 *
 * @param types the declaring class, the result and the parameters, each as {@link Class#getName()} gives it
 */
record Signature(String name, List<String> types) {
    /** In the order in which Native Image numbers them. */
    static final List<String> PRIMITIVES =
            List.of("boolean", "byte", "short", "char", "int", "float", "long", "double", "void");

    private static final String PRIMITIVE_TAGS = "ZBSCIFJDV";
    private static final Pattern DESCRIPTOR = Pattern.compile("\\[*+(?:[ZBSCIFJDV]|L[^;]++;)");

    /** Takes apart a name such as {@code a.B.run(I)V}, if it has that form. */
    static Optional<Signature> parse(String method) {
        if (!(MethodName.of(method) instanceof JvmName name)) {
            return Optional.empty();
        }
        List<String> types = new ArrayList<>(List.of(name.owner()));
        DESCRIPTOR.matcher(name.descriptor()).results().forEach(type -> types.add(typeName(type.group())));
        // The result's type comes before those of the parameters.
        types.add(1, types.remove(types.size() - 1));
        return Optional.of(new Signature(name.simpleName(), types));
    }

    /** Returns the name that a JVM profile gives the method. */
    String methodName() {
        StringBuilder text = new StringBuilder(types.get(0) + "." + name + "(");
        types.subList(2, types.size()).forEach(type -> text.append(descriptor(type)));
        return text.append(')').append(descriptor(types.get(1))).toString();
    }

    /** Respells an array type that a JVM profile gives as source would, such as {@code int[][]}, as {@code [[I}. */
    static String className(String type) {
        int brackets = type.indexOf("[]");
        if (brackets <= 0) {
            return type;
        }
        return typeName("[".repeat((type.length() - brackets) / 2) + descriptor(type.substring(0, brackets)));
    }

    private static String descriptor(String type) {
        int primitive = PRIMITIVES.indexOf(type);
        if (primitive >= 0) {
            return PRIMITIVE_TAGS.substring(primitive, primitive + 1);
        }
        return swapSeparators(type.startsWith("[") ? type : "L" + type + ";");
    }

    private static String typeName(String descriptor) {
        if (descriptor.length() == 1) {
            return PRIMITIVES.get(PRIMITIVE_TAGS.indexOf(descriptor));
        }
        return swapSeparators(
                descriptor.startsWith("[") ? descriptor : descriptor.substring(1, descriptor.length() - 1));
    }

    /** A hidden class's name has a slash, which is a dot in its descriptor. */
    private static String swapSeparators(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = chars[i] == '.' ? '/' : chars[i] == '/' ? '.' : chars[i];
        }
        return new String(chars);
    }
}
