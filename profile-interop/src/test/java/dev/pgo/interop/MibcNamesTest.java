package dev.pgo.interop;

import static dev.pgo.interop.AssemblyBuilder.POP;
import static dev.pgo.interop.Mibcs.CLASS;
import static dev.pgo.interop.Mibcs.GENERIC;
import static dev.pgo.interop.Mibcs.INT;
import static dev.pgo.interop.Mibcs.STRING;
import static dev.pgo.interop.Mibcs.VAR;
import static dev.pgo.interop.Mibcs.VECTOR;
import static dev.pgo.interop.Mibcs.VOID;
import static dev.pgo.interop.Mibcs.noParameters;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.interop.AssemblyBuilder.Token;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MibcNamesTest extends Fixtures {
    private final AssemblyBuilder assembly = new AssemblyBuilder();
    private final int cart = assembly.type("Shop", "Cart");

    @Test
    void genericInstancesAreDistinctAndEachLevelGetsItsArguments() {
        int cursor = assembly.nested(assembly.type("Shop", "Table`2"), "Cursor`1");
        int first = assembly.typeSpec(Blob.of(GENERIC, CLASS).type(cursor).add(3, STRING, INT, VECTOR, INT));
        int second = assembly.typeSpec(
                Blob.of(GENERIC, CLASS).type(cursor).add(3, INT, INT, CLASS).type(first));
        Blob seek = Blob.of(0x20, 1, VOID, VAR, 0);
        assertThat(namesOf(assembly.member(first, "Seek", seek), assembly.member(second, "Seek", seek)))
                .containsExactly(
                        "Shop.Table<int, int>+Cursor<Shop.Table<string, int>+Cursor<int[]>>.Seek(int)",
                        "Shop.Table<string, int>+Cursor<int[]>.Seek(string)");
    }

    @Test
    void spellsPointersReferencesArraysAndFunctionPointers() {
        Blob signature = Blob.of(0, 6, VOID)
                .add(0x0F, VOID)
                .add(0x1F)
                .type(cart)
                .add(0x10, 0x18)
                .add(0x14, 0x0D, 2, 1, 5, 2, 0, 0)
                .add(0x1B, 0, 1, 0x02, 0x1C)
                .add(0x11)
                .type(cart)
                .add(VECTOR, VECTOR, 0x0B);
        assertThat(namesOf(assembly.member(cart, ".ctor", signature)))
                .containsExactly(
                        "Shop.Cart..ctor(void*, ref nint, double[,], delegate*<object, bool>, Shop.Cart, ulong[][])");
    }

    @Test
    void conversionsAreToldByTheirResult() {
        assertThat(namesOf(
                        assembly.member(
                                cart, "op_Explicit", Blob.of(0, 1, INT, CLASS).type(cart)),
                        assembly.member(
                                cart,
                                "op_Explicit",
                                Blob.of(0, 1, STRING, CLASS).type(cart))))
                .containsExactly("Shop.Cart.op_Explicit(Shop.Cart) : int", "Shop.Cart.op_Explicit(Shop.Cart) : string");
    }

    @Test
    void overloadsThatAnInstanceMakesAlikeStayApart() {
        int box = assembly.typeSpec(
                Blob.of(GENERIC, CLASS).type(assembly.type("", "Box`1")).add(1, INT));
        assertThat(namesOf(
                        assembly.member(box, "Put", Blob.of(0x20, 1, VOID, VAR, 0)),
                        assembly.member(box, "Put", Blob.of(0x20, 1, VOID, INT))))
                .containsExactly("Box<int>.Put(int) [App (!0) : void]", "Box<int>.Put(int) [App (int) : void]");
    }

    @Test
    void oneNameInTwoAssembliesStaysApart() {
        Token first = assembly.method("a", assembly.member(cart, "Run", noParameters()), POP);
        Token second = assembly.method("b", assembly.member(assembly.type("Shop", "Cart"), "Run", noParameters()), POP);
        assembly.method("AssemblyDictionary", "Web;", first, POP, "Core;", second, POP);
        assertThat(names(read(assembly.build()))).containsExactly("Shop.Cart.Run() [Core]", "Shop.Cart.Run() [Web]");
    }

    @Test
    void refusesATypeThatContainsItself() {
        int itself = assembly.typeSpec(Blob.of(VECTOR, CLASS).type(0x1B000001));
        assertRefused(profileOf(assembly.member(itself, "Run", noParameters()))).hasMessageContaining("limit of 200");
    }

    @Test
    void refusesEndlessNesting() {
        byte[] levels = new byte[100_000];
        Arrays.fill(levels, (byte) VECTOR);
        assertRefused(profileOf(
                        assembly.member(cart, "Run", Blob.of(0, 0).add(levels).add(INT))))
                .hasMessageContaining("limit of 200");
    }

    @Test
    void refusesNamesThatDoubleAtEachLevel() {
        int pair = assembly.type("", "Pair`2");
        int type = cart;
        for (int level = 0; level < 40; level++) {
            type = assembly.typeSpec(Blob.of(GENERIC, CLASS)
                    .type(pair)
                    .add(2, CLASS)
                    .type(type)
                    .add(CLASS)
                    .type(type));
        }
        assertRefused(profileOf(assembly.member(type, "Run", noParameters()))).hasMessageContaining("limit of");
    }

    private byte[] profileOf(Token... methods) {
        return assembly.profile(
                Arrays.stream(methods).map(method -> List.of(method, POP)).toList());
    }

    private List<String> namesOf(Token... methods) {
        return names(read(profileOf(methods)));
    }
}
