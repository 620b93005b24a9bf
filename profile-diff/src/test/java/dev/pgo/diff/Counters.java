package dev.pgo.diff;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.List;

/** Methods that are only a row of counters, as in LLVM. */
final class Counters {
    private Counters() {}

    static MethodProfile row(String name, long schema, long... counts) {
        return new MethodProfile(
                Counts.of(MethodShape.ofCounters(name, schema, counts.length, List.of()), counts, List.of()));
    }

    static Profile llvm(MethodProfile... methods) {
        return Profile.of(Header.builder(Toolchain.LLVM).build(), List.of(methods), List.of());
    }
}
