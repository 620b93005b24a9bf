package dev.pgo.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Instances of one Rust generic, without code, after a rebuild has given them new hashes. */
class GenericInstancesTest {
    private static Profile instances(int build, long... counts) {
        List<MethodProfile> methods = new ArrayList<>();
        for (long count : counts) {
            String name = "_ZN3app4find17h%015x%xE".formatted(build, methods.size());
            MethodShape shape = MethodShape.ofCounters(name, 9, 2, List.of());
            methods.add(new MethodProfile(Counts.of(shape, new long[] {count, count / 10}, List.of())));
        }
        return Profile.of(Header.builder(Toolchain.LLVM).build(), methods, List.of());
    }

    @Test
    void equalCountsPairInAnyOrder() {
        ProfileDiff diff = ProfileDiff.of(instances(1, 500, 600, 0, 0), instances(2, 0, 600, 0, 500));

        assertThat(diff.alignedOverlap()).isEqualTo(1);
        assertThat(diff.flips()).isEmpty();
    }

    @Test
    void otherCountsPairOnlyWhileTheHottestStandsOut() {
        ProfileDiff diff = ProfileDiff.of(instances(1, 90_000, 500, 600), instances(2, 610, 490, 80_000));

        assertThat(diff.tally(Status.RENAMED).methods()).isOne();
        assertThat(diff.alignedOverlap()).isGreaterThan(0.98);
    }
}
