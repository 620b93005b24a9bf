package dev.pgo.cli.internal.startup;

import dev.pgo.cli.internal.command.PgoCommand;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.ProfileOutput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * Runs the everyday commands on tiny profiles. The launcher has the JVM archive the classes that this loads, so
 * that later runs need not parse and verify them.
 */
public final class Rehearsal {
    private Rehearsal() {}

    /** Works in the empty folder that the one argument names. The exit status is 0 if every command succeeded. */
    public static void main(String[] args) {
        Path folder = Path.of(args[0]);
        String runs = folder.resolve("runs").toString();
        String a = folder.resolve("runs/a.prof").toString();
        String b = folder.resolve("runs/b.prof").toString();
        String merged = folder.resolve("merged.prof").toString();
        String indexed = folder.resolve("a.profdata").toString();
        String turned = folder.resolve("b.profdata").toString();
        ProfileOutput.to(Path.of(indexed)).write(llvmProfile(900, 100));
        ProfileOutput.to(Path.of(turned)).write(llvmProfile(100, 900));
        ProfileWriter.write(profile(1, 900, 100), Path.of(a));
        ProfileWriter.write(profile(2, 100, 900), Path.of(b));
        System.exit(PgoCommand.execute("diff", a, b, "--min-overlap", "0")
                | PgoCommand.execute("diff", a, b, "--format", "json")
                | PgoCommand.execute("diff", a, b, "--format", "markdown")
                | PgoCommand.execute("show", a, "--top", "1")
                | PgoCommand.execute("show", a, "--format", "json")
                | PgoCommand.execute("merge", a, b, "-o", merged)
                | PgoCommand.execute("merge", runs, "--blend-days", "2", "-o", merged)
                | PgoCommand.execute("merge", indexed, "-o", folder + "/merged.profdata")
                | PgoCommand.execute("diff", indexed, turned)
                | PgoCommand.execute("stability", runs)
                | PgoCommand.execute("--help"));
    }

    private static Profile llvmProfile(long... counters) {
        MethodShape shape = MethodShape.ofCounters("_ZN1a1fEi", 1, 2, List.of(Site.at(SiteKind.CALL_TARGET, 0)));
        Histogram targets = new Histogram(List.of(new Histogram.Value("f", 1)), 0);
        MethodProfile function = new MethodProfile(Counts.of(shape, counters, List.of(targets)));
        return Profile.of(Header.builder(Toolchain.LLVM).build(), List.of(function), List.of());
    }

    /** Each day has a method that stays, one that is edited and one that is renamed. */
    private static Profile profile(int day, long taken, long notTaken) {
        Instant time = Instant.ofEpochSecond(day * 86_400L);
        return Profile.of(
                Header.builder(Toolchain.JVM)
                        .time(time, time)
                        .command(List.of("java"))
                        .build(),
                List.of(
                        method("a.B.same()V", 10, taken, notTaken),
                        method("a.B.edited()V", day, taken, notTaken),
                        method("a.B.lambda$run$" + day + "()V", 20, taken, notTaken)),
                List.of());
    }

    private static MethodProfile method(String name, int schema, long taken, long notTaken) {
        MethodShape shape = new MethodShape(
                name,
                schema,
                "B.java",
                true,
                true,
                List.of(
                        Block.of(0, 4, 1, 1, Block.Exit.BRANCH, 1),
                        Block.of(7, 7, 2, 2, Block.Exit.RETURN, 2),
                        Block.of(8, 8, 3, 3, Block.Exit.RETURN, 3 + schema)),
                List.of(new Edge(0, 1), new Edge(0, 2)),
                List.of(new Call(0, "a.I.test()Z", 0)),
                List.of(new Site(SiteKind.RECEIVER, 0, 1, 0, 1, "a.I.test()Z", true, false)));
        long all = taken + notTaken;
        Histogram receivers = new Histogram(List.of(new Histogram.Value("a.C" + taken, all)), 0);
        return new MethodProfile(
                Counts.of(shape, new long[] {all, all, notTaken, taken, notTaken, taken}, List.of(receivers)));
    }
}
