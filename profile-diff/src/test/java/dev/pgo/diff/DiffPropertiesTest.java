package dev.pgo.diff;

import static dev.pgo.diff.Sketch.leaf;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each property draws two related programs from a seed: shared, edited, renamed and one-sided methods. */
class DiffPropertiesTest {
    private static final double EPSILON = 1e-9;
    private static final String SEED = "20260301";

    private static Profile program(long seed, int side, long scale) {
        Random shared = new Random(seed);
        Random own = new Random(seed * 31 + side);
        Map<String, Sketch> methods = new TreeMap<>();
        for (int i = 0, count = 1 + shared.nextInt(12); i < count; i++) {
            long code = shared.nextLong();
            String stem = shared.nextBoolean() ? "a.B.lambda$f$" : "a.B.m";
            String name = stem + (own.nextInt(4) == 0 ? own.nextInt(12) : i) + "()V";
            if (own.nextInt(8) > 0) {
                methods.put(name, randomMethod(name, new Random(code), own, scale));
            }
        }
        methods.put("a.B.main()V", leaf("a.B.main()V", scale));
        return profile(methods.values().toArray(Sketch[]::new));
    }

    private static Sketch randomMethod(String name, Random code, Random own, long scale) {
        int size = 1 + code.nextInt(6) + (own.nextInt(4) == 0 ? 1 : 0);
        String[] blocks = new String[size];
        int edges = 0;
        for (int i = 0; i < size; i++) {
            boolean forks = code.nextBoolean() && i + 2 < size;
            blocks[i] = "op" + code.nextInt(4) + " @a.I.g" + code.nextInt(3) + "()V"
                    + (i + 1 < size ? " > " + (i + 1) : "") + (forks ? " " + (i + 2) : "");
            edges += (i + 1 < size ? 1 : 0) + (forks ? 1 : 0);
        }
        long[] counts = own.longs(edges, -300, 1000)
                .map(count -> Math.max(0, count) * scale)
                .toArray();
        return method(name, blocks)
                .ran(own.nextInt(1000) * scale, counts)
                .saw(0, "X", own.nextInt(3) * scale * 100, "Y", own.nextInt(3) * scale * 100);
    }

    private static ProfileDiff diff(long seed) {
        return ProfileDiff.of(program(seed, 0, 1), program(seed, 1, 1));
    }

    private static void assertSameScores(ProfileDiff x, ProfileDiff y) {
        assertThat(x.overlap()).isCloseTo(y.overlap(), within(EPSILON));
        assertThat(x.alignedOverlap()).isCloseTo(y.alignedOverlap(), within(EPSILON));
        assertThat(x.meanMethodOverlap()).isCloseTo(y.meanMethodOverlap(), within(EPSILON));
        assertThat(x.siteOverlap().getOrDefault(SiteKind.RECEIVER, -1.0))
                .isCloseTo(y.siteOverlap().getOrDefault(SiteKind.RECEIVER, -1.0), within(EPSILON));
    }

    @Property(seed = SEED, tries = 300)
    void scoresAreSymmetric(@ForAll long seed) {
        ProfileDiff back = ProfileDiff.of(program(seed, 1, 1), program(seed, 0, 1));
        assertSameScores(diff(seed), back);
        assertThat(diff(seed).flips()).hasSameSizeAs(back.flips());
    }

    @Property(seed = SEED, tries = 200)
    void scoresAreScaleFree(@ForAll long seed) {
        assertSameScores(diff(seed), ProfileDiff.of(program(seed, 0, 7), program(seed, 1, 1_000_003)));
    }

    @Property(seed = SEED, tries = 200)
    void aProfileEqualsItselfAtAnyScale(@ForAll long seed) {
        ProfileDiff diff = ProfileDiff.of(program(seed, 0, 1), program(seed, 0, 977));
        assertThat(List.of(diff.overlap(), diff.alignedOverlap(), diff.meanMethodOverlap()))
                .containsOnly(1.0);
        assertThat(diff.siteOverlap().values()).allMatch(overlap -> overlap == 1);
        assertThat(diff.changes()).isEmpty();
        assertThat(diff.flips()).isEmpty();
    }

    @Property(seed = SEED, tries = 300)
    void distancesAddUpToTheMissingOverlap(@ForAll long seed) {
        ProfileDiff diff = diff(seed);
        double missing = 1 - diff.overlap();
        assertThat(diff.changes().stream().mapToDouble(MethodChange::distance).sum())
                .isCloseTo(missing, within(EPSILON));
        assertThat(Arrays.stream(Cause.values())
                        .mapToDouble(cause -> diff.details().tally(cause).distance())
                        .sum())
                .isCloseTo(missing, within(EPSILON));
        assertThat(diff.methods().stream()
                        .mapToDouble(MethodChange::alignedDistance)
                        .sum())
                .isCloseTo(1 - diff.alignedOverlap(), within(EPSILON));
        assertThat(Arrays.stream(Status.values())
                        .mapToDouble(status -> diff.tally(status).shareB())
                        .sum())
                .isCloseTo(1, within(EPSILON));
        assertThat(diff.alignedOverlap()).isBetween(diff.overlap(), 1.0);
        assertThat(diff.changes()).isSortedAccordingTo(Comparator.comparingDouble(change -> -change.distance()));
    }

    @Property(seed = SEED, tries = 300)
    void overlapIsTheSumOfMinima(@ForAll long seed) {
        ProfileDiff diff = diff(seed);
        double sum = 0;
        for (MethodChange change : diff.methods()) {
            for (int i = 0;
                    change.status() == Status.MATCHED && i < change.a().shape().counterCount();
                    i++) {
                sum += Math.min(
                        (double) change.a().counts().counter(i) / diff.a().total(),
                        (double) change.b().counts().counter(i) / diff.b().total());
            }
        }
        assertThat(diff.overlap()).isCloseTo(sum, within(EPSILON));
    }

    @Property(seed = SEED, tries = 200)
    void theQuickListOfFlipsIsAPartOfTheFullOne(@ForAll long seed) {
        ProfileDiff diff = diff(seed);
        assertThat(diff.flipsThatMatter())
                .isEqualTo(diff.flips().stream().filter(Flip::matters).toList());
    }
}
