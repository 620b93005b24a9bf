package dev.pgo.report.internal.words;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JVM methods and types as source would show them. Other toolchains' names need no translation. */
public final class Names {
    private static final String LAMBDA = "$$Lambda:";

    private record Method(String owner, String name, List<String> parameters) {
        String show(String shownOwner, String shownParameters) {
            return switch (name) {
                case "<init>" -> "new " + shownOwner + "(" + shownParameters + ")";
                case "<clinit>" -> shownOwner + " static {}";
                default -> shownOwner + "." + name + "(" + shownParameters + ")";
            };
        }
    }

    private Names() {}

    /** Turns {@code com.acme.Cart.total(Ljava/util/List;)J} into {@code com.acme.Cart.total(List)}. */
    public static String method(String name) {
        Method method = parse(name);
        return method == null ? name : method.show(method.owner, String.join(", ", method.parameters));
    }

    /** Returns the method without its package: {@code Cart.total(List)}. */
    public static String shortMethod(String name) {
        Method method = parse(name);
        return method == null
                ? DotnetNames.shorten(name, true)
                : method.show(simple(method.owner), String.join(", ", method.parameters));
    }

    /** Returns the method without its package or parameters: {@code Cart.total(..)}. */
    public static String shortestMethod(String name) {
        Method method = parse(name);
        return method == null
                ? DotnetNames.shorten(name, false)
                : method.show(simple(method.owner), method.parameters.isEmpty() ? "" : "..");
    }

    /** Returns the class of a JVM method, with its package, or an empty string for any other name. */
    public static String owner(String name) {
        Method method = parse(name);
        return method == null ? "" : method.owner;
    }

    /** Returns a histogram's value: {@code [[I} is {@code int[][]}, and a lambda is named after its body. */
    public static String type(String name) {
        int lambda = name.indexOf(LAMBDA);
        if (lambda >= 0) {
            return "lambda " + shortMethod(name.substring(lambda + LAMBDA.length()));
        }
        List<String> types = name.startsWith("[") ? types(name) : null;
        return types != null && types.size() == 1 ? types.get(0) : method(name);
    }

    /** Returns a histogram's value without its package, where it is a plain dotted name. */
    public static String shortType(String name) {
        if (name.contains(LAMBDA)) {
            return type(name);
        }
        String type = type(name);
        for (int i = 0; i < type.length(); i++) {
            if (!Character.isJavaIdentifierPart(type.charAt(i)) && ".[]".indexOf(type.charAt(i)) < 0) {
                return shortMethod(name);
            }
        }
        return type.indexOf('[') < 0 || type.endsWith("[]") ? simple(type) : type;
    }

    /** Returns words such as {@code 90% a.b.C} with the packages taken off the types in them. */
    public static String withoutPackages(String words) {
        return words.replaceAll("(?<![\\w.$])[a-z][a-z0-9_.]*\\.(?=[A-Z])", "");
    }

    /** Returns a place such as {@code Cart.java:42}, with whichever of the two is known. */
    public static String place(String source, int line) {
        if (line <= 0) {
            return source;
        }
        return source.isEmpty() ? "line " + line : source + ":" + line;
    }

    private static @Nullable Method parse(String name) {
        int open = name.lastIndexOf('(');
        int close = name.lastIndexOf(')');
        int dot = name.lastIndexOf('.', open);
        if (dot <= 0 || close < open) {
            return null;
        }
        List<String> parameters = types(name.substring(open + 1, close));
        List<String> result = types(name.substring(close + 1));
        if (parameters == null || result == null || result.size() != 1) {
            return null;
        }
        parameters.replaceAll(Names::simple);
        return new Method(name.substring(0, dot), name.substring(dot + 1, open), parameters);
    }

    /** Reads a row of field descriptors, or returns null if the text is none. */
    private static @Nullable List<String> types(String descriptors) {
        List<String> types = new ArrayList<>();
        int dimensions = 0;
        int at = 0;
        while (at < descriptors.length()) {
            char tag = descriptors.charAt(at++);
            if (tag == '[') {
                dimensions++;
                continue;
            }
            String type = primitive(tag);
            int end = tag == 'L' ? descriptors.indexOf(';', at) : -1;
            if (end > at) {
                type = descriptors.substring(at, end).replace('/', '.');
                at = end + 1;
            }
            if (type == null) {
                return null;
            }
            types.add(type + "[]".repeat(dimensions));
            dimensions = 0;
        }
        return dimensions == 0 ? types : null;
    }

    private static @Nullable String primitive(char tag) {
        return switch (tag) {
            case 'Z' -> "boolean";
            case 'B' -> "byte";
            case 'C' -> "char";
            case 'S' -> "short";
            case 'I' -> "int";
            case 'J' -> "long";
            case 'F' -> "float";
            case 'D' -> "double";
            case 'V' -> "void";
            default -> null;
        };
    }

    private static String simple(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }
}
