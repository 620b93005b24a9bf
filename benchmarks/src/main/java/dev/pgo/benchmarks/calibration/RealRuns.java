package dev.pgo.benchmarks.calibration;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Trials on real runs of {@link Bank}. Each set is one {@code pgo collect --repeat} and is never shuffled: shuffled runs
 * would be interchangeable by construction, and would hide the drift of a real machine.
 */
final class RealRuns {
    /** Every pair of them is compared, which makes 210 comparisons. */
    private static final int PLAIN_SETS = 21;

    /** Each is compared with every plain set, which makes 210 comparisons. */
    private static final int CHANGED_SETS = 10;

    private static final double PLAIN_CHANCE = 0.1;

    private final ProfileInputs inputs = new ProfileInputs();
    private final Path folder;

    private RealRuns(Path folder) {
        this.folder = folder;
    }

    /** Collects the runs, unless it is given the folder of an earlier time, and scores them. */
    static Scorecard run(@Nullable Path earlier) throws IOException, InterruptedException {
        RealRuns real = new RealRuns(earlier != null ? earlier : Workspace.scratch("calibration"));
        if (earlier == null) {
            real.collect();
        }
        return real.score();
    }

    private void collect() throws IOException, InterruptedException {
        for (int set = 0; set < PLAIN_SETS; set++) {
            collect(setFolder("plain", set), PLAIN_CHANCE);
        }
        double share = auditShare(all("plain"));
        for (int set = 0; set < CHANGED_SETS; set++) {
            collect(setFolder("changed", set), chanceThatMoves(Main.PLANTED, share));
        }
        collect(folder.resolve("odd"), 1);
    }

    /** The audit's counts are proportional to its chance, and its share must grow by the distance. */
    private static double chanceThatMoves(double distance, double share) {
        double wanted = share + distance;
        return PLAIN_CHANCE * (wanted / (1 - wanted)) / (share / (1 - share));
    }

    private static void collect(Path into, double auditChance) throws IOException, InterruptedException {
        System.err.println("Collecting " + into);
        Child.run(List.of(
                Workspace.pgo(),
                "collect",
                "--repeat=" + Main.RUNS_A_SIDE,
                "-o",
                into.toString(),
                "--",
                Workspace.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Bank.class.getName(),
                Double.toString(auditChance)));
    }

    private Scorecard score() {
        Scorecard score = new Scorecard("Real: H2 MVStore, 4 threads");
        List<ProfileSource> plain = all("plain");
        for (int a = 0; a < PLAIN_SETS; a++) {
            for (int b = 0; b < a; b++) {
                score.sameWorkload(set("plain", a), set("plain", b));
            }
            for (int b = 0; b < CHANGED_SETS; b++) {
                score.changed(set("plain", a), set("changed", b), List.of(Bank.AUDIT, Bank.SERVE));
            }
        }
        List<ProfileSource> odd = all("odd");
        for (int first = 0; first + Main.setSize(first) <= plain.size(); first++) {
            List<ProfileSource> runs = new ArrayList<>(plain.subList(first, first + Main.setSize(first)));
            score.ordinaryRuns(runs);
            runs.set(0, withoutTime(odd.get(first % odd.size())));
            score.oddFirstRun(runs, Bank.AUDIT);
        }
        return score;
    }

    /** Where a run has no time, runs keep the order in which they are given. */
    private static ProfileSource withoutTime(ProfileSource source) {
        Profile run = source.read();
        Header header = run.header().toBuilder().time(null, null).build();
        return ProfileSource.of(source.name(), run.withHeader(header));
    }

    private static double auditShare(List<ProfileSource> runs) {
        return new Summarizer()
                .selecting(Bank.AUDIT)
                .summarize(runs)
                .methods()
                .get(0)
                .share();
    }

    private List<ProfileSource> all(String kind) {
        return inputs.resolve(folder.resolve(kind).toString());
    }

    private List<ProfileSource> set(String kind, int set) {
        return inputs.resolve(setFolder(kind, set).toString());
    }

    private Path setFolder(String kind, int set) {
        return folder.resolve(kind).resolve(String.format(Locale.ROOT, "%02d", set));
    }
}
