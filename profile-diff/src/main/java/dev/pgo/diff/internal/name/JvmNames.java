package dev.pgo.diff.internal.name;

/** The parts of a name such as {@code com.acme.Cart$1.lambda$total$0(I)J}. Any other text is taken without a fault. */
public final class JvmNames {
    private JvmNames() {}

    /** Returns the class, such as {@code com.acme.Cart$1}, or the empty string. */
    public static String owner(String method) {
        return method.substring(0, Math.max(0, lastDot(method)));
    }

    /** Returns the name with its descriptor and without its class. */
    public static String member(String method) {
        return method.substring(lastDot(method) + 1);
    }

    /** Returns the name without class and descriptor. */
    public static String simpleName(String method) {
        return method.substring(lastDot(method) + 1, descriptorStart(method));
    }

    /** Returns the descriptor without the names of classes: {@code (IL)J} for {@code (ILa/B;)J}. */
    public static String erasedDescriptor(String method) {
        StringBuilder erased = new StringBuilder();
        boolean inClass = false;
        for (int i = descriptorStart(method); i < method.length(); i++) {
            char c = method.charAt(i);
            if (!inClass) {
                erased.append(c);
            }
            inClass = inClass ? c != ';' : c == 'L';
        }
        return erased.toString();
    }

    /** Returns the top-level class, whose source file holds the method. */
    public static String topLevel(String method) {
        String owner = owner(method);
        int nested = owner.indexOf('$', owner.lastIndexOf('.') + 2);
        return nested < 0 ? owner : owner.substring(0, nested);
    }

    /** Returns whether a compiler gave the name a serial number. */
    public static boolean isNumbered(String name) {
        return stem(name).length() != name.length();
    }

    /**
     * Returns a name without the serial numbers of javac, ecj and Scala ({@code $1}), Kotlin ({@code $lambda-1}) and
     * Groovy ({@code _closure1}).
     */
    public static String stem(String name) {
        int first = name.indexOf('$');
        if (first < 0) {
            return name;
        }
        StringBuilder stem = new StringBuilder(name.length()).append(name, 0, first + 1);
        boolean inNumber = false;
        for (int i = first + 1; i < name.length(); i++) {
            char c = name.charAt(i);
            inNumber = c >= '0' && c <= '9' && (inNumber || startsNumber(name, i));
            if (!inNumber) {
                stem.append(c);
            }
        }
        return stem.toString();
    }

    private static boolean startsNumber(String name, int at) {
        return name.charAt(at - 1) == '$' || name.startsWith("lambda-", at - 7) || name.startsWith("_closure", at - 8);
    }

    private static int lastDot(String method) {
        return method.lastIndexOf('.', descriptorStart(method));
    }

    private static int descriptorStart(String method) {
        int start = method.lastIndexOf('(');
        return start < 0 ? method.length() : start;
    }
}
