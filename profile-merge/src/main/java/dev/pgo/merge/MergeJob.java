package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.merge.hold.HoldAccount;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code pgo merge} does: it finds the inputs, merges them, holds the published profile, and replaces the
 * output. It either publishes the result, or throws {@link ProfileException} and has changed no file.
 *
 * <p>Each setter returns this object.
 */
public final class MergeJob {
    /** Writes the account of a merge. */
    @FunctionalInterface
    public interface Account {
        /** Writes everything to a buffered stream. */
        void write(MergeResult result, OutputStream out) throws IOException;
    }

    /**
     * What a job did.
     *
     * @param dropped what the result has and the output's format has no place for
     */
    public record Outcome(MergeResult result, List<String> dropped) {}

    /** Writes the account, and replaces the output only once that has succeeded. */
    private interface Delivery {
        void deliver(MergeResult result, Runnable replaceOutput);
    }

    private final Path output;
    private final MergeOptions options;
    private final NamedInputs inputs = new NamedInputs();
    private ProfileInputs resolver = new ProfileInputs();
    private @Nullable Path published;
    private @Nullable String fitTarget;
    private @Nullable Path reportFile;
    private Delivery delivery = (result, replaceOutput) -> replaceOutput.run();

    /** Starts a job that writes to a file in the format that its ending names. */
    public MergeJob(Path output, MergeOptions options) {
        this.output = output;
        this.options = options;
    }

    /** Finds and reads the inputs with this resolver. */
    public MergeJob resolver(ProfileInputs value) {
        resolver = value;
        return this;
    }

    /** Adds a file or a folder. A job without any reads {@code profiles/}. */
    public MergeJob input(String name) {
        inputs.add(name);
        return this;
    }

    /** Adds a file or a folder with a weight. Of two weights for one file, that of the narrower path wins. */
    public MergeJob input(String name, double weight) {
        inputs.add(name, weight);
        return this;
    }

    /** {@linkplain MergeOptions#hold Holds} a file, which may be the output. On the first night neither exists yet. */
    public MergeJob hold(Path file) {
        published = file;
        return this;
    }

    /** {@linkplain MergeOptions#fit Fits} the weights to a file or a folder. Each input that was named is a scenario. */
    public MergeJob fit(String target) {
        fitTarget = target;
        return this;
    }

    /** Writes an account to a file. The account and the profile are both replaced, or neither is. */
    public MergeJob report(Path file, Account account) {
        reportFile = file;
        delivery = (result, replaceOutput) -> OutputFile.write(file, out -> account.write(result, out), replaceOutput);
        return this;
    }

    /** Shows the result to a listener before the output is replaced, which it is not if the listener throws. */
    public MergeJob report(Consumer<MergeResult> listener) {
        reportFile = null;
        delivery = (result, replaceOutput) -> {
            listener.accept(result);
            replaceOutput.run();
        };
        return this;
    }

    /** Runs the job. */
    public Outcome run() {
        List<MergeInput> resolved = inputs.resolve(resolver, output, published);
        List<ProfileSource> sources = resolved.stream().map(MergeInput::source).toList();
        checkReport(sources);
        ProfileOutput target = ProfileOutput.to(output);
        target.requirePhasesKept(sources);
        MergeOptions all = options.copy();
        if (published != null) {
            all.holding = true;
            all.published = publishedProfile(published);
        }
        if (fitTarget != null) {
            all.fit(fitTarget, targetRuns(fitTarget));
        }
        MergeResult result = withRewriting(Merge.run(resolved, all), target);
        resolver.checkCode();
        if (published != null && (all.published == null || ProfileFiles.isSame(published, output))) {
            target.requireReadBackAs(result.profile().header().toolchain());
        }
        List<String> dropped = new ArrayList<>();
        delivery.deliver(result, () -> dropped.addAll(write(result, target)));
        return new Outcome(result, List.copyOf(dropped));
    }

    /** The account is written before the output, so it must know by then whether a quiet hold changes the file. */
    private MergeResult withRewriting(MergeResult result, ProfileOutput target) {
        HoldAccount hold = result.hold();
        boolean rewritten = published != null
                && hold != null
                && hold.unchanged()
                && ProfileFiles.isSame(published, output)
                && target.needsRewriting(forNewestCompiler(result).header());
        return hold != null && rewritten ? result.held(result.profile(), hold.asRewritten()) : result;
    }

    private List<String> write(MergeResult result, ProfileOutput target) {
        return published == null || result.hold() == null || !result.hold().unchanged()
                ? target.write(result.profile())
                : target.copy(published, forNewestCompiler(result));
    }

    /** The counts are the published ones, but the compiler that will read them is that of the newest runs. */
    private static Profile forNewestCompiler(MergeResult result) {
        Profile profile = result.profile();
        Facts facts =
                result.fresh().header().facts().over(profile.header().facts().ofRecords());
        return profile.withHeader(profile.header().toBuilder().facts(facts).build());
    }

    private List<ProfileSource> targetRuns(String name) {
        List<ProfileSource> runs = resolver.excluding(output).resolve(name);
        if (runs.stream().anyMatch(run -> ProfileFiles.isFileOf(run, output))) {
            throw new ProfileException(
                    output + ": the result would take the place of the target", "Give -o another name.");
        }
        checkReport(runs);
        return runs;
    }

    /** Returns null if nothing is published yet. */
    private @Nullable ProfileSource publishedProfile(Path file) {
        if (!file.toString().isEmpty() && ProfileFiles.isVacant(file)) {
            if (!Files.isRegularFile(file) && !ProfileFiles.isVacant(output)) {
                throw new ProfileException(
                        "--hold: there is no " + (Files.exists(file) ? "profile in " : "") + file + ", and " + output
                                + " would be replaced with nothing held",
                        "Check the name. To start anew, delete " + output + ".");
            }
            return null;
        }
        List<ProfileSource> found = file.toString().isEmpty() ? List.of() : resolver.resolve(file.toString());
        if (found.size() != 1 || !ProfileFiles.isFileOf(found.get(0), file)) {
            throw new ProfileException(
                    "--hold: '" + file + "' is not one profile", "Give the profile that builds use now.");
        }
        return found.get(0);
    }

    private void checkReport(List<ProfileSource> sources) {
        Path file = reportFile;
        if (file == null) {
            return;
        }
        if (ProfileFiles.hasProfileEnding(file)
                || ProfileFiles.isSame(file, output)
                || (published != null && ProfileFiles.isSame(file, published))
                || sources.stream().anyMatch(source -> ProfileFiles.isFileOf(source, file))) {
            throw new ProfileException(
                    file + ": a report would take the place of a profile",
                    "Give --report another name, ending in .txt, .json, .md or .html.");
        }
        OutputFile.checkWritable(file);
    }
}
