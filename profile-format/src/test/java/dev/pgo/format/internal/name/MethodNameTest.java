package dev.pgo.format.internal.name;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodNameTest {
    private static final String GO = "_ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            com.acme.Cart.total(Ljava/util/List;)J | JVM | com.acme | Cart | com.acme.Cart.total(List) | Cart.total(List) | Cart.total(..)
            a.B.sum([[IZ)V      | JVM | a  | B    | a.B.sum(int[][], boolean) | B.sum(int[][], boolean) | B.sum(..)
            a.B$C.<init>(J)V    | JVM | a  | B$C  | new a.B$C(long) | new B$C(long) | new B$C(..)
            Main.<clinit>()V    | JVM | '' | Main | Main static {}  | Main static {} | Main static {}
            A.B.Map<a.K, a.V<int>>.Add(A.Span<byte>, int) | DOTNET | A.B | Map<a.K, a.V<int>> | | Map.Add(Span, int) | Map.Add(..)
            App.Cart..ctor()    | DOTNET | App | Cart | | Cart..ctor() | Cart..ctor()
            App.Program+<>c.<Main>b__0(int) | DOTNET | App | Program+<>c | | Program+<>c.<Main>b__0(int) | Program+<>c.<Main>b__0(..)
            A.List<int>.System.IDisposable.Dispose() | DOTNET | A | List<int> | | List.Dispose() | List.Dispose()
            src/vm.c;step       | C | src/vm.c | '' | | step | step
            vm.c:step           | C | vm.c | '' | | step | step
            step.cold.1         | C | '' | '' | | step.cold.1 | step.cold.1
            odd(name            | C | '' | '' | | odd(name | odd(name
            void a::b::Box<int>::put<a::K>(a::K const&) const | C | a::b | Box<int> | | Box::put(K const&) | Box::put(..)
            a::Box::operator<<(int) | C | a | Box | | Box::operator<<(int) | Box::operator<<(..)
            app.1f-cgu.0;_ZN3app2vm4step17h0123456789abcdefE | RUST | app | vm | app::vm::step | vm::step | vm::step
            _ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE | RUST | app | <app::Add as app::Op> | <app::Add as app::Op>::go | <Add as Op>::go | Add::go
            _RNCNvCs1a_3app4main0B3_ | RUST | '' | app | app::main::{closure#0} | app::main::{closure#0} | app::main::{closure#0}
            acme.com/x/shop.(*Cart).Total.func1 | GO | acme.com/x/shop | (*Cart) | | shop.(*Cart).Total.func1 | shop.(*Cart).Total.func1
            a/b.Map[go.shape.struct { c/d.E; F func() }] | GO | a/b | '' | | b.Map[...] | b.Map[...]
            """)
    void readsEachSyntax(
            String stored,
            MethodName.Syntax syntax,
            String group,
            String type,
            String full,
            String brief,
            String briefest) {
        MethodName name = MethodName.of(stored);

        assertThat(List.of(name.syntax(), name.group(), name.simpleOwner(), name.full(), name.brief(), name.briefest()))
                .containsExactly(syntax, group, type, full == null ? stored : full, brief, briefest);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            a.B$1.lambda$run$0()V ! a.B$2.lambda$run$7()V ! true
            a.B.run1()V ! a.B.run2()V ! false
            /ci/41/app.c;pick ! /ci/42/app.c:pick ! true
            C:\\41\\app.c;pick ! app.c;pick ! true
            /ci/app.c;pick ! /ci/lib.c;pick ! false
            app.c;_ZL4pickv.__uniq.123 ! app.c;_ZL4pickv.__uniq.456 ! true
            app.1f-cgu.0;_ZN3app4step17h0123456789abcdefE ! _ZN3app4step17hfedcba9876543210E.llvm.12 ! true
            _RINvCs1a_3app4sizeNtB2_3BoxBg_E ! app.2e-cgu.3;_RINvCs1abc_3app4sizeNtB2_3BoxBi_E ! true
            _RINvCs1a_3app4sizehE ! _RINvCs1a_3app4sizemE ! false
            A.P+<>c__DisplayClass2_1.<Run>b__3() ! A.P+<>c__DisplayClass4_0.<Run>b__0() ! true
            A.P.<Run>g__Local|28_0(int) ! A.P.<Run>g__Local|3_1(int) ! true
            A.P+<Run>d__19.MoveNext() ! A.P+<Run>d__20.MoveNext() ! true
            A.P+<>c.<Run>b__2_0() ! A.P+<>c.<Stop>b__2_0() ! false
            main.run.func1.2 ! main.run.func3.1 ! true
            main.run.func1 ! main.run.func1.1 ! false
            a.com/v1.2/x.Run ! a.com/v1.3/x.Run ! false
            main.sha1 ! main.sha256 ! false
            """)
    void aKeyOutlastsARebuild(String one, String other, boolean same) {
        assertThat(MethodName.of(one).key().equals(MethodName.of(other).key())).isEqualTo(same);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cart.total(List)           | a.Cart.total(Ljava/util/List;)J | true
            Cart.total(List)           | a.Cart.total(Ljava/util/ArrayList;)J | false
            Cart.total(List)           | a.Cart.total(Ljava/lang/String;Ljava/util/List;)J | false
            Cart.total(List)           | a.Cart.total([Ljava/util/List;)J | false
            Cart.total()               | a.Cart.total(I)J | false
            Cart.total(String,java.util.List) | a.Cart.total(Ljava/lang/String;Ljava/util/List;)J | true
            Cart.total(Map.Entry)      | a.Cart.total(Ljava/util/Map$Entry;)J | true
            Cart.total(*, int)         | a.Cart.total(JI)J | true
            a.Cart#total               | a.Cart.total(I)J | true
            Cart::total(..)            | a.Cart.total()J | true
            new Cart(int)              | a.Cart.<init>(I)V | true
            Cart static {}             | a.Cart.<clinit>()V | true
            art.total                  | a.Cart.total(I)J | false
            Dictionary#Resize          | S.Dictionary<int, S.Uri>.Resize(int) | true
            Dictionary<int, Uri>.Resize(int) | S.Dictionary<int, S.Uri>.Resize(int) | true
            Dictionary<int, int>.Resize | S.Dictionary<int, S.Uri>.Resize(int) | false
            Text::Scan(ref byte)       | S.Text.Scan(ref byte) | true
            Text::Scan(ref byte)       | S.Text.Scan(byte*) | false
            pick                       | /ci/app.c;pick | true
            app.c;pick                 | /ci/app.c;pick | true
            Add::go                    | _ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE | true
            Op#go                      | _ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE | true
            Mul::go                    | _ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE | false
            Cart#Total                 | acme.com/shop.(*Cart).Total | true
            shop.(*Cart).Total         | acme.com/shop.(*Cart).Total | true
            Cart.Total                 | acme.com/shop.(*Cart).Total.func1 | false
            """)
    void searches(String pattern, String stored, boolean matches) {
        assertThat(MethodName.of(stored).matches(pattern)).isEqualTo(matches);
    }

    @Test
    void twoMethodsNeverLookTheSameAndEachFormFindsItsMethod() {
        List<String> names = List.of(
                "S.Dictionary<int, S.Uri>.Resize(int)",
                "S.Dictionary<int, string>.Resize(int)",
                "S.Text.Scan(ref byte)",
                "S.Text.Scan(byte*)",
                "a.B.get()Ljava/lang/Object;",
                "a.B.get()Ljava/lang/String;",
                "a.C.run()V",
                "b.C.run()V",
                "a/util.c;init",
                "b/util.c;init",
                GO,
                GO.replace("0123", "3210"),
                GO.replace("Op", "Do"),
                "a.Alone.run(I)V");

        Map<String, List<String>> forms = MethodName.distinctForms(names);

        assertThat(forms.values().stream().flatMap(own -> own.stream().distinct()))
                .doesNotHaveDuplicates();
        assertThat(forms.get(names.get(0))).endsWith("Dictionary<int, Uri>.Resize(int)");
        assertThat(forms.get(GO)).endsWith("Add::go [h01234567]");
        assertThat(forms.get("a.Alone.run(I)V")).containsExactly("a.Alone.run(int)", "Alone.run(int)", "Alone.run(..)");
        forms.forEach((name, own) -> own.forEach(
                form -> assertThat(MethodName.of(name).matches(form)).as(form).isTrue()));
    }

    @Test
    void anyTextIsANameThatFindsItself() {
        String[] pieces =
                "_R _ZN 17h0123456789abcdefE N v I B _ E 1 3app D p L F G K a . :: ( ) < > [ ] / ; $ { operator"
                        .split(" ", -1);
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(i % 2 == 0 ? "" : pieces[random.nextInt(2)]);
            random.ints(random.nextInt(9), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            // A stray "_Z" would start the demangler, which has a test of its own.
            String stored = text.toString().replaceAll("_ZN(?!.*17h)", "");
            MethodName name = MethodName.of(stored);

            assertThat(name.matches(name.briefest()) && name.matches(name.full()))
                    .as(stored)
                    .isTrue();
            assertThat(name.matches("no.Such(name)" + name.key() + name.withoutSignature()))
                    .isFalse();
        }
    }
}
