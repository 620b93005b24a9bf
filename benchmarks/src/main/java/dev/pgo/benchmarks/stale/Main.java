package dev.pgo.benchmarks.stale;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.stale.Staleness;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.interop.internal.CodeInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * {@code benchmarks/run stale [lua OLD_SOURCES NEW_SOURCES | json OLD_VERSION NEW_VERSION | rust | large]...} builds the newer
 * release with a fresh, a stale and a carried profile, and checks pgo's block counts and flips against the compiler's.
 * {@code large} reads 2 GB of copies of the release before it, in a heap of 1 GiB.
 * It needs clang 22, rustc, valgrind and micromamba, and keeps its builds in {@code benchmarks/target/stale}.
 */
public final class Main {
    private static final List<String> DEFAULT = List.of("json", "3.10.5", "3.11.3", "json", "3.11.3", "3.12.0", "rust");

    private Main() {}

    /** Runs the pairs of releases that the arguments name. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Release last = null;
        for (var words = (arguments.length == 0 ? DEFAULT : List.of(arguments)).iterator(); words.hasNext(); ) {
            switch (words.next()) {
                case "lua" -> last = compare(Release.lua(Path.of(words.next())), Release.lua(Path.of(words.next())));
                case "json" -> last = compare(Release.json(words.next()), Release.json(words.next()));
                case "rust" -> last = compare(Release.rust("old"), Release.rust("new"));
                case "large" -> LargeDump.read(Objects.requireNonNull(last, "name a program before large"));
                default -> throw new IllegalArgumentException("the programs are lua, json and rust");
            }
        }
    }

    private static Release compare(Release older, Release newer) throws IOException, InterruptedException {
        System.out.println(newer.name() + " with the profile of " + older.name());
        Profile fresh = profile(newer, 1);
        Profile stale = profile(older, 1);
        Staleness staleness = Staleness.of(older.name(), stale, new CodeInputs().read(newer.ir()));
        Release.Optimised best = build(newer, fresh);
        double base = (double) newer.instructions(best);
        double cost = row("stale", newer, stale, fresh, base);
        double left = row("carried", newer, staleness.carried(), fresh, base);
        System.out.printf(
                Locale.ROOT,
                "  %.1f%% was stale, %.2f%% lost, %.2f%% guessed. %s%n",
                100 * staleness.share(),
                100 * staleness.lostShare(),
                100 * staleness.guessedShare(),
                cost > 0.01
                        ? String.format(Locale.ROOT, "Carrying won back %.0f%%.", 100 * (1 - left / cost))
                        : "That cost under 1%.");

        Judge.Blocks blocks = Judge.blocks(fresh, newer.ir(), best.log());
        System.out.printf(
                Locale.ROOT,
                "  Block counts are the compiler's in %d of %d functions that ran (%d blocks).%n",
                blocks.equal(),
                blocks.functions(),
                blocks.blocks());
        Profile other = profile(newer, 2);
        Judge.Flips flips = Judge.flips(
                ProfileDiff.of(fresh, other), best.ir(), build(newer, other).ir());
        System.out.printf(
                Locale.ROOT,
                "  Of %d flips by the compiler's odds, pgo finds %d, and reports %d others.%n",
                flips.truth(),
                flips.both(),
                flips.reported() - flips.both());
        return newer;
    }

    /** Prints how a build with a profile does, and returns the part by which it executes more than the best. */
    private static double row(String name, Release release, Profile profile, Profile fresh, double base)
            throws IOException, InterruptedException {
        Release.Optimised build = build(release, profile);
        double ratio = (double) release.instructions(build) / base;
        System.out.printf(
                Locale.ROOT,
                "  %-8s overlap %5.1f%%, %3d mismatch warnings, %.4fx the instructions%n",
                name,
                100 * ProfileDiff.of(profile, fresh).overlap(),
                build.mismatches(),
                ratio);
        return ratio - 1;
    }

    private static Profile profile(Release release, int mix) throws IOException, InterruptedException {
        Profile raw = new ProfileInputs()
                .resolve(release.train(mix).toString())
                .get(0)
                .read();
        return new CodeInputs().read(release.ir()).attachTo(release.name(), raw);
    }

    private static Release.Optimised build(Release release, Profile profile) throws IOException, InterruptedException {
        Path file = release.folder().resolve("use.profdata");
        ProfileOutput.to(file).write(profile);
        return release.build(file);
    }
}
