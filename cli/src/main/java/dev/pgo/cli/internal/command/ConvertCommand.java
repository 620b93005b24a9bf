package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.merge.Merge;
import dev.pgo.report.internal.words.Numbers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code pgo convert}. */
@Command(
        name = "convert",
        description = {
            "Writes a profile in another format, or gives it a time.",
            "It reads .prof, .mibc (.NET), .proftext (LLVM) and .iprof (GraalVM), told by content, and says what the"
                    + " conversion drops."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  pgo convert app.mibc -o profiles/monday.prof --time 2026-03-02",
            "  pgo convert run.prof#steady -o steady.pb.gz"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the required fields.
public final class ConvertCommand implements Callable<Integer> {
    @Parameters(paramLabel = "INPUT", description = "A profile, or a folder to add up, with #PHASE for one phase.")
    private String input;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Its ending picks the format: .prof, .proftext, .iprof or .pb.gz (pprof).")
    private Path file;

    @Option(
            names = "--time",
            paramLabel = "WHEN",
            converter = When.class,
            description = "The time to store, which blends go by: an ISO date or instant. A bare date is UTC.")
    private @Nullable Instant time;

    @Override
    public Integer call() {
        ProfileOutput output = ProfileOutput.to(file);
        List<ProfileSource> sources =
                new ProfileInputs().excluding(file).withNotices(Messages::say).resolve(input);
        Profile profile = sources.size() == 1 ? sources.get(0).read() : Merge.sum(sources);
        if (time != null) {
            profile = profile.withHeader(
                    profile.header().toBuilder().time(time, time).build());
        }
        List<String> dropped = output.write(profile);
        Messages.say("wrote " + file + " from " + Numbers.plural(sources.size(), "profile") + " with "
                + Numbers.plural(profile.methods().size(), "method"));
        if (profile.total() == 0) {
            Messages.warn(input + " has no counts");
        }
        profile.header().notes().forEach(note -> Messages.say("note: " + note));
        dropped.forEach(what -> Messages.say("dropped " + what));
        return 0;
    }
}
