package dev.pgo.diff.internal.match;

import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.Choices;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.Sketch;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairingTest {
    private static final String[] PARSE = {"scan @a.Lexer.next()I > 1 2", "@a.Tree.add()V > 0", "@a.Tree.close()V"};
    private static final String[] PRINT = {"@a.Out.open()V > 1 2", "@a.Out.write()V > 2", "@a.Out.flush()V"};

    /** Returns the name that each of A's methods has in B, or "-". */
    private static Map<String, String> pairs(Profile a, Profile b) {
        Map<String, String> pairs = new TreeMap<>();
        for (MethodChange change : ProfileDiff.of(a, b).methods()) {
            if (change.a() != null) {
                pairs.put(change.a().name(), change.b() == null ? "-" : change.name());
            }
        }
        return pairs;
    }

    private static Sketch caller(String... calls) {
        return method("a.B.main()V", "@" + String.join(" @", calls)).ran(1);
    }

    private static String lambda(int number) {
        return "a.B.lambda$main$" + number + "()V";
    }

    private static Sketch[] anonymous(int number, String body) {
        return new Sketch[] {
            method("a.B$" + number + ".<init>()V", "@java.lang.Object.<init>()V")
                    .ran(1),
            method("a.B$" + number + ".run()V", body).ran(1000)
        };
    }

    private static Profile of(Sketch[] first, Sketch[] second, Sketch... rest) {
        List<Sketch> all = new ArrayList<>(List.of(rest));
        all.addAll(List.of(first));
        all.addAll(List.of(second));
        return profile(all.toArray(Sketch[]::new));
    }

    private static Sketch calling(String receiver) {
        return method("a.Pool.submit()V", "@java.lang.Runnable.run()V")
                .ran(1000)
                .saw(0, receiver, 1000);
    }

    @Test
    void contentBeatsACoincidenceOfNameAndSchema() {
        Profile a = profile(caller(lambda(0), lambda(1)), method(lambda(0), "add #1"), method(lambda(1), "add #2"));
        Profile b = profile(
                caller(lambda(0), lambda(1), lambda(2)),
                method(lambda(0), "add #9"),
                method(lambda(1), "add #1"),
                method(lambda(2), "add #2"));
        assertThat(pairs(a, b)).containsEntry(lambda(0), lambda(1)).containsEntry(lambda(1), lambda(2));
    }

    @Test
    void aLambdaWithANewConstantKeepsItsName() {
        Profile a = profile(caller(lambda(0), lambda(1)), method(lambda(0), "add #1"), method(lambda(1), "add #2"));
        Profile b = profile(caller(lambda(0), lambda(1)), method(lambda(0), "add #7"), method(lambda(1), "add #8"));
        assertThat(ProfileDiff.of(a, b).tally(Status.MATCHED).methods()).isEqualTo(3);
    }

    @Test
    void equalLambdasKeepTheirOrderPastNumberNine() {
        Profile a = profile(caller(lambda(8), lambda(9)), method(lambda(8), "same"), method(lambda(9), "same"));
        Profile b = profile(caller(lambda(9), lambda(10)), method(lambda(9), "same"), method(lambda(10), "same"));
        assertThat(pairs(a, b)).containsEntry(lambda(8), lambda(9)).containsEntry(lambda(9), lambda(10));
    }

    @Test
    void aLambdaThatWasRenumberedAndRewrittenIsFoundThroughItsCaller() {
        Profile a = profile(caller(lambda(0)), method(lambda(0), "old"));
        Profile b = profile(caller(lambda(4)), method(lambda(4), "@a.B.fresh()V"));
        assertThat(pairs(a, b)).containsEntry(lambda(0), lambda(4));
    }

    @Test
    void swappedLambdasFlipNothing() {
        Sketch creator = caller(lambda(0), lambda(1));
        ProfileDiff diff = ProfileDiff.of(
                profile(
                        creator,
                        calling("a.B$$Lambda:" + lambda(0)),
                        method(lambda(0), "hot").ran(1000),
                        method(lambda(1), "idle")),
                profile(
                        creator,
                        calling("a.B$$Lambda:" + lambda(1)),
                        method(lambda(1), "hot").ran(1000),
                        method(lambda(0), "idle")));
        assertThat(diff.tally(Status.RENAMED).methods()).isEqualTo(2);
        assertThat(diff.alignedOverlap()).isEqualTo(1);
        assertThat(diff.siteOverlap()).containsEntry(SiteKind.RECEIVER, 1.0);
        assertThat(diff.flips()).isEmpty();
        assertThat(diff.changes().get(0).cause()).isEqualTo(Cause.RENAMED);
    }

    @Test
    void anAnonymousClassMovesWhole() {
        Profile a = of(
                anonymous(1, "first"),
                anonymous(2, "second"),
                caller("a.B$1.<init>()V", "a.B$2.<init>()V"),
                calling("a.B$1"));
        Profile b = of(
                anonymous(2, "first"),
                anonymous(3, "second"),
                caller("a.B$1.<init>()V", "a.B$2.<init>()V", "a.B$3.<init>()V"),
                calling("a.B$2"));
        assertThat(pairs(a, b))
                .containsEntry("a.B$1.run()V", "a.B$2.run()V")
                .containsEntry("a.B$1.<init>()V", "a.B$2.<init>()V")
                .containsEntry("a.B$2.<init>()V", "a.B$3.<init>()V");
        assertThat(ProfileDiff.of(a, b).flips()).isEmpty();
    }

    @Test
    void aDeletedClassIsNotTheOneThatTookItsNumber() {
        Profile a = of(
                anonymous(1, "deleted"),
                anonymous(2, "kept"),
                caller("a.B$1.<init>()V", "a.B$2.<init>()V"),
                calling("a.B$1"));
        Profile b = of(anonymous(1, "kept"), new Sketch[0], caller("a.B$1.<init>()V"), calling("a.B$1"));
        assertThat(pairs(a, b)).containsEntry("a.B$1.run()V", "-").containsEntry("a.B$1.<init>()V", "-");
        assertThat(ProfileDiff.of(a, b).flips()).extracting(Choices::a).contains("ONE_TYPE: 100% a.B$1 (old)");
    }

    @Test
    void pairsRenamedAndMovedMethods() {
        Profile a = profile(
                caller("a.B.parse()V", "a.B.print()V"), method("a.B.parse()V", PARSE), method("a.B.print()V", PRINT));
        Profile b = profile(
                caller("a.B.read()V", "a.C.show()V"), method("a.B.read()V", PARSE), method("a.C.show()V", PRINT));
        assertThat(pairs(a, b))
                .containsEntry("a.B.parse()V", "a.B.read()V")
                .containsEntry("a.B.print()V", "a.C.show()V");
    }

    @Test
    void pairsAMethodThatWasRenamedAndEdited() {
        String[] edited = {PRINT[0], PRINT[1], PRINT[2] + " > 3", "end"};
        Profile a = profile(caller("a.B.print()V"), method("a.B.print()V", PRINT));
        Profile b = profile(caller("a.B.show()V"), method("a.B.show()V", edited));
        assertThat(pairs(a, b)).containsEntry("a.B.print()V", "a.B.show()V");
    }

    @Test
    void aRenamedClassTakesItsSmallMethodsAndItsNameAsAReceiverAlong() {
        Profile a = profile(
                caller("a.Old.<init>()V"),
                calling("a.Old"),
                method("a.Old.<init>()V", "a.Old.size"),
                method("a.Old.run()V", PARSE));
        Profile b = profile(
                caller("x.New.<init>()V"),
                calling("x.New"),
                method("x.New.<init>()V", "x.New.size"),
                method("x.New.run()V", PARSE));
        assertThat(pairs(a, b)).containsEntry("a.Old.<init>()V", "x.New.<init>()V");
        assertThat(ProfileDiff.of(a, b).flips()).isEmpty();
    }

    @Test
    void callingSomethingElseIsNoRename() {
        Profile a = profile(caller("a.B.parse()V"), method("a.B.parse()V", PARSE));
        Profile b = profile(caller("a.B.print()V"), method("a.B.print()V", PRINT));
        assertThat(pairs(a, b)).containsEntry("a.B.parse()V", "-");
    }

    @Test
    void twoEquallyGoodPartnersAreNone() {
        Profile a = profile(caller("a.B.x()V"), method("a.B.parse()V", PARSE));
        Profile b = profile(caller("a.B.y()V"), method("a.B.one()V", PARSE), method("a.B.two()V", PARSE));
        assertThat(pairs(a, b)).containsEntry("a.B.parse()V", "-");
    }

    @Test
    void aClassThatWasMerelyNotLoadedDidNotMove() {
        Sketch both = caller("a.Csv.parse()V", "a.Tsv.parse()V");
        Sketch csv = method("a.Csv.parse()V", PARSE);
        Sketch tsv = method("a.Tsv.parse()V", PARSE);
        assertThat(pairs(profile(both, csv), profile(both, tsv))).containsEntry("a.Csv.parse()V", "-");
        // Nor when the classes are found by reflection, or the builds differ elsewhere.
        assertThat(pairs(profile(caller("a.B.x()V"), csv), profile(caller("a.B.x()V"), tsv)))
                .containsEntry("a.Csv.parse()V", "-");
        assertThat(pairs(
                        profile(both, csv, method("a.D.f()V", PRINT)),
                        profile(both, tsv, method("a.D.f()V", "edited"))))
                .containsEntry("a.Csv.parse()V", "-");
    }

    @Test
    void amongFiftyThousandMovedMethodsPairsTheDistinctAndNoneOfTheEqual() {
        int count = 50_000;
        List<List<MethodShape>> sides = new ArrayList<>();
        for (String side : List.of("a", "b")) {
            List<MethodShape> shapes = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                String body = i % 2 == 0 ? "own" + i + " #" + i : "same";
                shapes.add(method(side + ".C." + side + (count * 2 + i) + "()V", body + " > 1", "end")
                        .shape());
            }
            sides.add(shapes);
        }
        Pairing pairing = Pairing.of(sides.get(0), sides.get(1));
        assertThat(IntStream.range(0, count).filter(i -> pairing.inB(i) != (i % 2 == 0 ? i : Pairing.NONE)))
                .isEmpty();
    }
}
