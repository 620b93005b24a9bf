package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells types much as C# does, such as {@code System.Collections.Generic.Dictionary<string, int>+Enumerator}, from
 * their tokens and signatures (ECMA-335 II.23.2).
 */
final class TypeNames {
    /** What the type parameters of a class and of a method stand for. One with no argument reads {@code !0}. */
    record Arguments(List<String> ofClass, List<String> ofMethod) {
        static final Arguments NONE = new Arguments(List.of(), List.of());
    }

    /** A type's name, and its type arguments. */
    record Type(String name, List<String> arguments) {}

    record Signature(String result, List<String> parameters) {}

    static final String TOO_DEEP = "a type contains itself, or nests deeper than the limit of 200 levels";

    private static final Pattern ARITY = Pattern.compile("`(\\d{1,4})(?=\\+|\\z)");
    private static final int GENERIC_METHOD = 0x10;
    private static final int MAX_RANK = 32;

    private static final List<String> KEYWORDS = List.of(
            "", "void", "bool", "char", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float",
            "double", "string");
    private static final int PTR = 0x0F;
    private static final int BYREF = 0x10;
    private static final int VALUETYPE = 0x11;
    private static final int CLASS = 0x12;
    private static final int VAR = 0x13;
    private static final int ARRAY = 0x14;
    private static final int GENERICINST = 0x15;
    private static final int TYPEDBYREF = 0x16;
    private static final int NINT = 0x18;
    private static final int NUINT = 0x19;
    private static final int FNPTR = 0x1B;
    private static final int OBJECT = 0x1C;
    private static final int SZARRAY = 0x1D;
    private static final int MVAR = 0x1E;
    private static final int CMOD_REQD = 0x1F;
    private static final int CMOD_OPT = 0x20;
    private static final int SENTINEL = 0x41;

    private final Metadata metadata;
    private final Map<Integer, Type> known = new HashMap<>();
    private final BitSet tokenPlaces = new BitSet();
    private int depth;

    TypeNames(Metadata metadata) {
        this.metadata = metadata;
    }

    /** Returns the type of a token that was read from {@code source}. */
    Type of(int token, ByteReader source) {
        Type type = known.get(token);
        if (type == null) {
            enter(source);
            type = Table.TYPE_SPEC.holds(token)
                    ? read(metadata.blob(metadata.row(Table.TYPE_SPEC, token, source)), Arguments.NONE)
                    : referenced(metadata.row(Table.TYPE_REF, token, source));
            depth--;
            known.put(token, type);
        }
        return type;
    }

    Signature signature(ByteReader in, Arguments arguments) {
        if ((in.u8() & GENERIC_METHOD) != 0) {
            Compressed.read(in);
        }
        int parameters = Compressed.read(in);
        return new Signature(read(in, arguments).name, list(in, parameters, arguments));
    }

    List<String> list(ByteReader in, int size, Arguments arguments) {
        List<String> names = new ArrayList<>();
        int length = 0;
        for (int i = 0; i < size; i++) {
            String name = read(in, arguments).name;
            length += name.length();
            if (length > Limits.TEXT_LENGTH) {
                throw in.fault("a name is longer than the limit of 1 MiB");
            }
            names.add(name);
        }
        return names;
    }

    static String angled(List<String> names) {
        return names.isEmpty() ? "" : "<" + String.join(", ", names) + ">";
    }

    /** Returns whether a token comes next in a signature that has been read. */
    boolean isAtToken(ByteReader in) {
        return tokenPlaces.get(in.place());
    }

    private Type embedded(ByteReader in) {
        tokenPlaces.set(in.place());
        return of(CodedIndex.TYPE.token(Compressed.read(in), in), in);
    }

    private Type referenced(ByteReader row) {
        int scope = metadata.token(row, CodedIndex.SCOPE);
        String name = metadata.string(row);
        String namespace = metadata.string(row);
        String outer = Table.TYPE_REF.holds(scope) ? of(scope, row).name + "+" : "";
        return new Type(metadata.spend(outer + (namespace.isEmpty() ? "" : namespace + ".") + name, row), List.of());
    }

    private Type read(ByteReader in, Arguments arguments) {
        enter(in);
        int element = in.u8();
        Type type =
                element == GENERICINST ? instance(in, arguments) : new Type(plain(element, in, arguments), List.of());
        depth--;
        metadata.spend(type.name, in);
        return type;
    }

    private String plain(int element, ByteReader in, Arguments arguments) {
        if (element > 0 && element < KEYWORDS.size()) {
            return KEYWORDS.get(element);
        }
        return switch (element) {
            case OBJECT -> "object";
            case NINT -> "nint";
            case NUINT -> "nuint";
            case TYPEDBYREF -> "System.TypedReference";
            case CLASS, VALUETYPE -> embedded(in).name;
            case PTR -> read(in, arguments).name + "*";
            case BYREF -> "ref " + read(in, arguments).name;
            case SZARRAY -> read(in, arguments).name + "[]";
            case ARRAY -> read(in, arguments).name + dimensions(in);
            case VAR -> parameter(Compressed.read(in), arguments.ofClass, "!");
            case MVAR -> parameter(Compressed.read(in), arguments.ofMethod, "!!");
            case SENTINEL -> read(in, arguments).name;
            case CMOD_REQD, CMOD_OPT -> {
                embedded(in);
                yield read(in, arguments).name;
            }
            case FNPTR -> {
                Signature target = signature(in, arguments);
                List<String> types = new ArrayList<>(target.parameters);
                types.add(target.result);
                yield "delegate*" + angled(types);
            }
            default -> throw in.fault("a signature has the unknown element 0x" + Integer.toHexString(element));
        };
    }

    /** Gives each level of a nested type as many of the arguments as its name's `N asks for. */
    private Type instance(ByteReader in, Arguments outer) {
        Matcher arity = ARITY.matcher(read(in, outer).name);
        List<String> arguments = list(in, Compressed.read(in), outer);
        StringBuilder name = new StringBuilder();
        int used = 0;
        while (arity.find()) {
            int end = Math.min(arguments.size(), used + Integer.parseInt(arity.group(1)));
            arity.appendReplacement(name, Matcher.quoteReplacement(angled(arguments.subList(used, end))));
            used = end;
        }
        arity.appendTail(name).append(angled(arguments.subList(used, arguments.size())));
        return new Type(name.toString(), arguments);
    }

    private static String parameter(int index, List<String> arguments, String mark) {
        return index < arguments.size() ? arguments.get(index) : mark + index;
    }

    /** Reads a rank, and passes over the two lists of sizes and lower bounds. */
    private static String dimensions(ByteReader in) {
        int rank = Compressed.read(in);
        for (int list = 0; list < 2; list++) {
            int size = Compressed.read(in);
            if (rank < 1 || rank > MAX_RANK || size > rank) {
                throw in.fault("an array's shape is malformed");
            }
            for (int i = 0; i < size; i++) {
                Compressed.read(in);
            }
        }
        return rank == 1 ? "[*]" : "[" + ",".repeat(rank - 1) + "]";
    }

    private void enter(ByteReader source) {
        if (++depth > Limits.DEPTH) {
            throw source.fault(TOO_DEEP);
        }
    }
}
