package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.mibc.TypeNames.Arguments;
import dev.pgo.interop.internal.mibc.TypeNames.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spells methods, such as {@code System.Collections.Generic.List<int>.ConvertAll<string>(System.Converter<int, string>)}. */
final class MethodNames {
    /**
     * A method.
     *
     * @param name with its type arguments put into its parameters
     * @param declared its parameters and result as declared, which tell apart overloads that the name does not
     */
    record Method(String name, String declared) {}

    /** The methods that C# overloads by their result. */
    private static final Set<String> CONVERSIONS = Set.of("op_Implicit", "op_Explicit", "op_CheckedExplicit");

    private final Metadata metadata;
    private final TypeNames types;
    private final Map<Integer, Method> known = new HashMap<>();

    MethodNames(Metadata metadata, TypeNames types) {
        this.metadata = metadata;
        this.types = types;
    }

    /** Returns the method of a token that was read from {@code source}. */
    Method of(int token, ByteReader source) {
        return known.computeIfAbsent(token, unused -> {
            if (!Table.METHOD_SPEC.holds(token)) {
                return member(token, List.of(), source);
            }
            ByteReader row = metadata.row(Table.METHOD_SPEC, token, source);
            int generic = metadata.token(row, CodedIndex.METHOD);
            ByteReader instance = metadata.blob(row).skip(1);
            return member(generic, types.list(instance, Compressed.read(instance), Arguments.NONE), row);
        });
    }

    private Method member(int token, List<String> arguments, ByteReader source) {
        ByteReader row = metadata.row(Table.MEMBER_REF, token, source);
        TypeNames.Type owner = types.of(metadata.token(row, CodedIndex.PARENT), row);
        String name = metadata.string(row);
        ByteReader blob = metadata.blob(row);
        Signature declared = types.signature(blob.part("a signature", 0, blob.size()), Arguments.NONE);
        Signature actual = types.signature(blob, new Arguments(owner.arguments(), arguments));
        String full =
                owner.name() + "." + name + TypeNames.angled(arguments) + spell(actual, CONVERSIONS.contains(name));
        return new Method(metadata.spend(full, row), spell(declared, true));
    }

    private static String spell(Signature signature, boolean withResult) {
        return "(" + String.join(", ", signature.parameters()) + ")" + (withResult ? " : " + signature.result() : "");
    }
}
