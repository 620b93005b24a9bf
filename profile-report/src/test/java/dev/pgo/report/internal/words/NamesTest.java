package dev.pgo.report.internal.words;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            com.acme.Cart.total(Ljava/util/List;)J | com.acme.Cart.total(List)     | Cart.total(List)
            a.B.sum([[IZ[Ljava/lang/String;)V      | a.B.sum(int[][], boolean, String[]) | B.sum(int[][], boolean, String[])
            a.B$C.<init>(J)V                       | new a.B$C(long)               | new B$C(long)
            a.B.<clinit>()V                        | a.B static {}                 | B static {}
            Main.run()V                            | Main.run()                    | Main.run()
            """)
    void methodsReadAsInSource(String name, String full, String brief) {
        assertThat(Names.method(name)).isEqualTo(full);
        assertThat(Names.shortMethod(name)).isEqualTo(brief);
    }

    @ParameterizedTest
    @ValueSource(strings = {"vm.c;op_add", "System.String.Concat(string,string)", "A.B.Run()", "4096"})
    void otherToolchainsKeepTheirNames(String name) {
        assertThat(Names.method(name)).isEqualTo(name);
        assertThat(Names.type(name)).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({
        "[[I, int[][], int[][]",
        "[Ljava.lang.String;, java.lang.String[], String[]",
        "a.b.C$D, a.b.C$D, C$D",
        "a.B$$Lambda:a.B.lambda$run$0(I)V, lambda B.lambda$run$0(int), lambda B.lambda$run$0(int)"
    })
    void typesReadAsInSource(String name, String full, String brief) {
        assertThat(Names.type(name)).isEqualTo(full);
        assertThat(Names.shortType(name)).isEqualTo(brief);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            System.Dictionary<a.K, a.V<int>>.Add(System.Span<byte>, int) | Dictionary.Add(Span, int) | Dictionary.Add(..)
            App.Cart..ctor()                                             | Cart..ctor()              | Cart..ctor()
            App.Program+<>c.<Main>b__0(int)                              | Program+<>c.<Main>b__0(int) | Program+<>c.<Main>b__0(..)
            """)
    void dotnetNamesShortenToTypeAndMethod(String name, String brief, String briefest) {
        assertThat(Names.shortMethod(name)).isEqualTo(brief);
        assertThat(Names.shortestMethod(name)).isEqualTo(briefest);
    }

    @Property(seed = "1")
    void whatIsNoDescriptorPassesThrough(@ForAll @Chars({'a', '.', '(', ')', '[', 'L', '/', 'x'}) String name) {
        assertThat(Names.method(name)).isEqualTo(name);
        assertThat(Names.type(name)).isEqualTo(name);
    }
}
