package dev.pgo.diff;

import static dev.pgo.diff.Sketch.histogram;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.flip.SamplingGap;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Go's rules, and what chance does to samples. */
class SampledFlipsTest {
    /** Returns a profile in which line i of main calls the callees of the i-th histogram, each sample so many counts. */
    private static Profile calls(Toolchain toolchain, long scale, Histogram... lines) {
        List<Site> sites = new ArrayList<>();
        List<Histogram> seen = new ArrayList<>();
        Map<String, Long> own = new TreeMap<>();
        long samples = 0;
        for (int line = 0; line < lines.length; line++) {
            List<Histogram.Value> scaled = new ArrayList<>();
            for (Histogram.Value callee : lines[line].values()) {
                own.merge(callee.name(), callee.count() * scale, Long::sum);
                scaled.add(new Histogram.Value(callee.name(), callee.count() * scale));
                samples += callee.count();
            }
            if (!scaled.isEmpty()) {
                sites.add(Site.at(SiteKind.CALL, line));
                seen.add(new Histogram(scaled, 0));
            }
        }
        List<MethodProfile> methods = new ArrayList<>();
        methods.add(new MethodProfile(Counts.of(MethodShape.ofCounters("main.main", 0, 1, sites), new long[1], seen)));
        own.forEach((name, count) -> methods.add(Counters.row(name, 0, count)));
        return Profile.of(Header.builder(toolchain).samples(samples).build(), methods, List.of());
    }

    static Profile go(Histogram... lines) {
        return calls(Toolchain.GO, 1, lines);
    }

    private static List<Flip> flips(Profile a, Profile b) {
        return ProfileDiff.of(a, b).flips();
    }

    @Test
    void theEdgeThatCrosses99PercentIsHotAndTheNextIsNot() {
        Profile a = go(histogram("main.f", 9850), histogram("main.g", 140), histogram("main.h", 10));
        Profile b = go(histogram("main.f", 9850), histogram("main.g", 10), histogram("main.h", 140));

        assertThat(flips(a, b))
                .extracting(Flip::kind, Flip::callee, Choices::b, Flip::matters)
                .containsExactlyInAnyOrder(
                        tuple(Flip.Kind.INLINE, "main.g", "not hot, 0.1%", true),
                        tuple(Flip.Kind.INLINE, "main.h", "hot, 1.4%", true));
    }

    @Test
    void theHottestCalleeIsCalledDirectlyAtAnyShare() {
        Profile a = go(histogram("main.(*A).Run", 280, "main.(*B).Run", 120, "main.(*C).Run", 100));
        Profile b = go(histogram("main.(*A).Run", 120, "main.(*B).Run", 280, "main.(*C).Run", 100));

        assertThat(flips(a, b)).extracting(Flip::kind, Flip::matters).containsExactly(tuple(Flip.Kind.RECEIVER, true));
    }

    @Test
    void twoDirectCallsOnOneLineAreNoRivals() {
        assertThat(flips(go(histogram("main.f", 400, "main.g", 100)), go(histogram("main.f", 100, "main.g", 400))))
                .isEmpty();
    }

    @Test
    void aCallThatOnlyMovedToAnotherLineIsNoFlip() {
        Histogram f = histogram("main.f", 5000);
        Histogram g = histogram("main.g", 5000);
        Histogram none = histogram();

        assertThat(flips(go(f, none, g), go(none, f, none, g))).isEmpty();
        // f lands on the line that g had.
        assertThat(flips(go(f, g), go(none, f, g))).isEmpty();
        assertThat(flips(go(f, g), go(f, none, histogram("main.g", 10))))
                .extracting(Flip::callee, Flip::offset, Choices::a, Choices::b)
                .containsExactly(tuple("main.g", 2, "hot, 50%", "not hot, 0.2%"));
        assertThat(flips(go(f), go(f, f))).extracting(Flip::offset).containsExactly(1);
    }

    @Test
    void aFewSamplesStayFewHoweverTheyWereScaled() {
        Profile a = calls(Toolchain.GO, 1_000_000, histogram("main.f", 50), histogram("main.g", 3));
        Profile b = calls(Toolchain.GO, 1_000_000, histogram("main.f", 50));

        assertThat(flips(a, b)).singleElement().matches(Flip::thin);
    }

    /** Draws from 400 calls whose weights fall as 1 / rank. */
    static Profile draw(Toolchain toolchain, int samples, Random random) {
        long[] counts = new long[400];
        for (int i = 0; i < samples; i++) {
            counts[(int) Math.pow(counts.length + 1, random.nextDouble()) - 1]++;
        }
        Histogram[] lines = new Histogram[counts.length];
        for (int line = 0; line < lines.length; line++) {
            lines[line] = histogram("main.f" + line, counts[line]);
        }
        return calls(toolchain, 1, lines);
    }

    @ParameterizedTest
    @CsvSource({"go, 220, 220", "go, 300, 3000", "go, 20000, 20000", "pprof, 3000, 3000"})
    void twoProfilesOfOneWorkloadAgreeNineteenTimesInTwenty(Toolchain toolchain, int samplesA, int samplesB) {
        Random random = new Random(samplesA);
        int trials = 100;
        int flipped = 0;
        int beyondChance = 0;
        double gaps = 0;
        double expected = 0;
        for (int i = 0; i < trials; i++) {
            ProfileDiff diff = ProfileDiff.of(draw(toolchain, samplesA, random), draw(toolchain, samplesB, random));
            SamplingGap chance = diff.details().samplingGap().orElseThrow();
            flipped += diff.flipsThatMatter().isEmpty() ? 0 : 1;
            beyondChance += 1 - diff.overlap() > chance.high() ? 1 : 0;
            gaps += 1 - diff.overlap();
            expected += chance.expected();
        }

        assertThat(flipped).isLessThanOrEqualTo(trials / 20);
        assertThat(beyondChance).isLessThanOrEqualTo(trials / 10);
        assertThat(expected).isCloseTo(gaps, withinPercentage(3));
    }
}
