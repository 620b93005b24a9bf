package dev.pgo.interop;

import static dev.pgo.interop.AssemblyBuilder.POP;
import static java.util.Collections.nCopies;

import dev.pgo.interop.AssemblyBuilder.Token;
import java.util.List;

/** The words of .NET's profiles and signatures, and a sample that uses every kind of record. */
final class Mibcs {
    static final int BLOCK_INT = 65;
    static final int BLOCK_LONG = 66;
    static final int HANDLE_COUNT = 177;
    static final int TYPES = 195;
    static final int METHODS = 196;
    static final int VERSION = 256;
    static final int RUNS = 320;
    static final int EDGE_INT = 385;
    static final int EDGE_LONG = 386;
    static final int LIKELY_CLASS = 451;
    static final int VALUE_COUNT = 561;
    static final int VALUES = 578;
    static final int CLASS_CALL = 0x8000_0000;
    static final int INTERFACE_CALL = 0xC000_0000;

    static final int VOID = 0x01;
    static final int INT = 0x08;
    static final int STRING = 0x0E;
    static final int CLASS = 0x12;
    static final int VAR = 0x13;
    static final int GENERIC = 0x15;
    static final int VECTOR = 0x1D;
    static final int METHOD_VAR = 0x1E;

    private Mibcs() {}

    static Blob noParameters() {
        return Blob.of(0x20, 0, VOID);
    }

    static List<Object> record(int offset, int kind, int size, int other, Object... data) {
        return List.of(15, offset, kind, size, other, List.of(data));
    }

    static List<Object> entry(Token method, Object... records) {
        return List.of(method, "InstrumentationDataStart", List.of(records), "InstrumentationDataEnd", POP);
    }

    /** Returns a profile of one method, {@code Shop.Cart.Total()}. */
    static byte[] single(Object... records) {
        AssemblyBuilder assembly = new AssemblyBuilder();
        return assembly.profile(
                entry(assembly.member(assembly.type("Shop", "Cart"), "Total", noParameters()), records));
    }

    static byte[] sample() {
        AssemblyBuilder assembly = new AssemblyBuilder();
        int cart = assembly.type("Shop", "Cart");
        Token book = new Token(assembly.type("Shop", "Book"));
        Token shelf = new Token(assembly.typeSpec(
                Blob.of(GENERIC, CLASS).type(assembly.type("Shop", "Shelf`1")).add(1, INT)));
        Token total = assembly.member(cart, "Total", Blob.of(0x20, 1, INT, STRING));
        Token add = assembly.instance(
                assembly.member(shelf.value(), "Add", Blob.of(0x30, 1, 2, VOID, VAR, 0, METHOD_VAR, 0)),
                Blob.of(0x0A, 1, STRING));
        Token clear = assembly.member(cart, "Clear", noParameters());
        assembly.method("MibcConfig", "FormatVersion", "1.0", POP, POP, "Os", "Linux", POP, POP, Blob.of(0x2A));
        return assembly.profile(
                entry(
                        total,
                        record(0, VERSION, 1, 1),
                        record(0, RUNS, 1, 3),
                        record(9, EDGE_INT, 1, 0, 700),
                        record(0, EDGE_INT, 1, 20, -1),
                        record(9, EDGE_LONG, 1, 20, 5_000_000_000L),
                        record(12, HANDLE_COUNT, 1, INTERFACE_CALL, 30),
                        record(12, TYPES, 32, INTERFACE_CALL, nCopies(20, book), nCopies(8, shelf), 0x800001, 7, 0, 0),
                        record(14, METHODS, 2, 0x2000_0000, add, add),
                        record(16, VALUE_COUNT, 1, 0, 4),
                        record(16, VALUES, 8, 0, 64, 0, 64, 16, nCopies(4, 0)),
                        record(18, LIKELY_CLASS, 1, 2 << 8 | 75, book)),
                entry(add, record(0, BLOCK_INT, 1, 0, 40), record(7, BLOCK_LONG, 1, 0, 2)),
                clear,
                "ExclusiveWeight",
                2.5,
                "WeightedCallData",
                1,
                total,
                12,
                POP);
    }
}
