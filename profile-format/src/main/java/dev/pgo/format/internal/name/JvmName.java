package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A name such as {@code com.acme.Cart$1.lambda$total$0(I)J}, with the parts that only the JVM's names have. */
public final class JvmName extends MethodName {
    private static final String TAGS = "ZBCSIJFDV";
    private static final List<String> PRIMITIVES =
            List.of("boolean", "byte", "char", "short", "int", "long", "float", "double", "void");

    private final int dot;
    private final int open;

    private JvmName(String stored) {
        super(stored);
        int last = stored.lastIndexOf('(');
        open = last < 0 ? stored.length() : last;
        dot = stored.lastIndexOf('.', open);
    }

    /** Reads a name of a profile that is known to be the JVM's. It checks nothing, which makes it quick. */
    public static JvmName assume(String stored) {
        return new JvmName(stored);
    }

    static @Nullable JvmName parse(String stored) {
        JvmName name = new JvmName(stored);
        int close = stored.lastIndexOf(')');
        if (name.dot <= 0 || close < name.open) {
            return null;
        }
        List<String> result = types(stored.substring(close + 1));
        return result != null && result.size() == 1 && name.parameters() != null ? name : null;
    }

    /**
     * Returns a name, or any part of one, without the serial numbers of javac, ecj and Scala ({@code $1}), Kotlin
     * ({@code $lambda-1}) and Groovy ({@code _closure1}).
     */
    public static String unnumbered(String text) {
        if (text.indexOf('$') < 0) {
            return text;
        }
        StringBuilder kept = new StringBuilder(text.length());
        boolean inNumber = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            inNumber = c >= '0' && c <= '9' && (inNumber || startsNumber(text, i));
            if (!inNumber) {
                kept.append(c);
            }
        }
        return kept.toString();
    }

    /** Returns whether a name, or any part of one, holds a serial number. */
    public static boolean hasNumber(String text) {
        return unnumbered(text).length() != text.length();
    }

    private static boolean startsNumber(String text, int at) {
        return text.startsWith("$", at - 1)
                || text.startsWith("lambda-", at - 7)
                || text.startsWith("_closure", at - 8);
    }

    @Override
    public Syntax syntax() {
        return Syntax.JVM;
    }

    @Override
    public String group() {
        return stored.substring(0, Math.max(0, stored.lastIndexOf('.', dot - 1)));
    }

    @Override
    public String owner() {
        return stored.substring(0, Math.max(0, dot));
    }

    @Override
    public String simpleOwner() {
        return simple(owner());
    }

    /** Returns the top-level class, whose source file holds the method. */
    public String topLevel() {
        String owner = owner();
        int nested = owner.indexOf('$', owner.lastIndexOf('.') + 2);
        return nested < 0 ? owner : owner.substring(0, nested);
    }

    @Override
    public String simpleName() {
        return stored.substring(dot + 1, open);
    }

    /** Returns the name with its descriptor and without its class. */
    public String member() {
        return stored.substring(dot + 1);
    }

    /** Returns the descriptor, such as {@code (ILa/B;)J}. */
    public String descriptor() {
        return stored.substring(open);
    }

    /** Returns the descriptor without the names of classes: {@code (IL)J} for {@code (ILa/B;)J}. */
    public String erasedDescriptor() {
        StringBuilder erased = new StringBuilder();
        boolean inClass = false;
        for (int i = open; i < stored.length(); i++) {
            char c = stored.charAt(i);
            if (!inClass) {
                erased.append(c);
            }
            inClass = inClass ? c != ';' : c == 'L';
        }
        return erased.toString();
    }

    @Override
    public @Nullable List<String> parameters() {
        int close = stored.lastIndexOf(')');
        return close < open ? null : types(stored.substring(open + 1, close));
    }

    @Override
    public String key() {
        return unnumbered(stored);
    }

    @Override
    public boolean isNumbered() {
        return hasNumber(stored);
    }

    @Override
    String form(Form form) {
        List<String> simple = new ArrayList<>();
        for (String parameter : Objects.requireNonNullElse(parameters(), List.<String>of())) {
            simple.add(simple(parameter));
        }
        String head = head(form == Form.FULL ? owner() : simpleOwner());
        if (simpleName().equals("<clinit>")) {
            return head;
        }
        return head + "(" + (form == Form.BRIEFEST && !simple.isEmpty() ? ".." : String.join(", ", simple)) + ")";
    }

    private String head(String owner) {
        return switch (simpleName()) {
            case "<init>" -> "new " + owner;
            case "<clinit>" -> owner + " static {}";
            default -> owner + "." + simpleName();
        };
    }

    @Override
    String mark() {
        return descriptor();
    }

    @Override
    List<String> heads() {
        String brief = simpleOwner() + "." + simpleName();
        return List.of(withoutSignature(), brief, head(owner()), head(simpleOwner()));
    }

    /** Reads a row of field descriptors, or returns null if the text is none. */
    static @Nullable List<String> types(String descriptors) {
        List<String> types = new ArrayList<>();
        int dimensions = 0;
        int at = 0;
        while (at < descriptors.length()) {
            char tag = descriptors.charAt(at++);
            int end = tag == 'L' ? descriptors.indexOf(';', at) : -1;
            if (tag == '[') {
                dimensions++;
                continue;
            } else if (end > at) {
                types.add(descriptors.substring(at, end).replace('/', '.') + "[]".repeat(dimensions));
                at = end + 1;
            } else if (TAGS.indexOf(tag) >= 0) {
                types.add(PRIMITIVES.get(TAGS.indexOf(tag)) + "[]".repeat(dimensions));
            } else {
                return null;
            }
            dimensions = 0;
        }
        return dimensions == 0 ? types : null;
    }

    private static String simple(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }
}
