package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The first lines of a diff claim no more than its profiles show. */
class VerdictTest {
    private static ProfileSource profile(String name, Toolchain toolchain, long[]... functions) {
        List<MethodProfile> methods = new ArrayList<>();
        for (long[] counts : functions) {
            MethodShape shape = MethodShape.ofCounters("f" + methods.size(), 1, counts.length, List.of());
            methods.add(new MethodProfile(Counts.of(shape, counts, List.of())));
        }
        return ProfileSource.of(name, Profile.of(Header.builder(toolchain).build(), methods, List.of()));
    }

    private static String words(ProfileSource a, ProfileSource b) {
        return Samples.diff(List.of(a), List.of(b))
                .in(Reports.as(Format.TEXT).terminal(200, false))
                .replaceAll("\\s+", " ");
    }

    private static ProfileSource llvm(String name, long first, long second) {
        return profile(name, Toolchain.LLVM, new long[] {first, second}, new long[] {50_000});
    }

    @Test
    void aQuietDayMayStillChangeTheCode() {
        assertThat(words(llvm("it's old", 90_000, 10_000), llvm("new", 89_000, 11_000)))
                .contains("finds no flipped decision", "1 method has other counts, and may get other machine code")
                .contains("pgo merge new --hold 'it'\\''s old'");
        assertThat(words(llvm("a", 90_000, 10_000), llvm("b", 90_000, 10_000)))
                .contains("Every method has the same counts")
                .doesNotContain("Next");
    }

    @Test
    void countersThatTurnLeadToTheLogs() {
        assertThat(words(llvm("a", 90_000, 10_000), llvm("b", 10_000, 90_000)))
                .contains("would take 1 decision differently", "pgo diff a b --decisions LOG_A LOG_B")
                .contains("counters 0 and 1 stand 90,000 : 10,000");
    }

    @Test
    void samplesAreHeldAgainstChance() {
        // Each method has 2 samples, dealt 2 : 0 or 0 : 2 half of the time: a gap of 100% or none.
        assertThat(words(
                        profile("a", Toolchain.PPROF, new long[] {2}, new long[] {0}),
                        profile("b", Toolchain.PPROF, new long[] {0}, new long[] {2})))
                .contains("The gap of 100.0% is within chance: sampling alone would give 50.0%.");
        assertThat(words(
                        profile("a", Toolchain.PPROF, new long[] {200}, new long[] {0}),
                        profile("b", Toolchain.PPROF, new long[] {0}, new long[] {200})))
                .contains("is beyond chance", "2 methods became hot or ceased to be");
    }

    @Test
    void flipsAreInPlainWords() {
        assertThat(words(Samples.before(), Samples.after()))
                .contains("fast path for", "pgo show after.prof --method 'Cart.total(List)'")
                .doesNotContain("morphic");
    }
}
