package dev.pgo.merge;

import dev.pgo.diff.stale.Staleness;
import dev.pgo.diff.stale.Staleness.Fate;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.util.List;

/** Carries a merge onto a build that has not run, or refuses where the result would not be what the user asked for. */
final class Onto {
    /** The share of the counts that may be lost for want of the old code. */
    private static final double MOST_WITHOUT_CODE = 0.01;

    private Onto() {}

    /** Returns a source with the build's code, and with its names where those come from the code, as GCC's do. */
    static ProfileSource named(ProfileSource source, BuildCode build) {
        return source.map(profile -> build.attachTo(source.name(), profile));
    }

    static Staleness carry(Profile merged, BuildCode build) {
        List<Header.Input> inputs = merged.header().inputs();
        String name = inputs.size() == 1 ? inputs.get(0).name() : "the merge";
        Staleness stale = Staleness.of(name, merged, build);
        if (stale.mismatch() != null && stale.mismatch().cause() == Staleness.Cause.OTHER_PROGRAM) {
            throw new ProfileException(
                    build.name() + ": it has hardly any of the methods in " + name,
                    "Give --onto a build of the program that was profiled.");
        }
        List<Staleness.Method> blind = stale.with(Fate.NO_CODE);
        if (blind.stream().mapToDouble(Staleness.Method::share).sum() > MOST_WITHOUT_CODE) {
            throw new ProfileException(
                    name + ": it lacks the old code of the edited methods, such as "
                            + blind.get(0).name() + ", so their counts cannot be carried",
                    "Add --code with the build that was trained, or use a .prof that was made with it. "
                            + build.howToMake());
        }
        return stale;
    }
}
