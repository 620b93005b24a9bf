package dev.pgo.benchmarks.alignment;

import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * {@code benchmarks/run alignment}: prints one table for real releases and one for scripted edits, and exits with 1 if
 * a figure misses its target. Nothing here is timed. The profiles stay in {@code benchmarks/target/work/alignment}.
 */
public final class Main {
    private static final double LEAST_RECOVERED = 0.85;
    private static final double MOST_WRONG = 0.01;
    // The aligner's weights were chosen on seeds 1 and 2.
    private static final List<Integer> SEEDS = List.of(11, 12, 13);

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path work = Workspace.scratch("alignment");
        List<Library> libraries = Library.all();
        boolean met = true;
        System.out.println(
                "| Releases | Skewed | Renamed | overlap | alignedOverlap | Counts lost | Of those, recovered |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|");
        for (Library library : libraries) {
            met &= compareReleases(library, work);
        }
        System.out.println();
        System.out.println(
                "| Scripted edits of | Counts placed rightly | Aligned counts paired wrongly | Aligned blocks | Of those, wrong | False flips |");
        System.out.println("|---|--:|--:|--:|--:|--:|");
        for (Library library : libraries) {
            met &= compareEdits(library, work);
        }
        if (!met) {
            System.err.println("A figure misses its target: at least 85% recovered, and under 1% paired wrongly.");
            System.exit(1);
        }
    }

    private static boolean compareReleases(Library library, Path work) throws IOException, InterruptedException {
        ProfileDiff diff = ProfileDiff.of(
                library.collect(library.jar(library.older()), work.resolve(library.artifact() + "-older.prof")),
                library.collect(library.jar(library.newer()), work.resolve(library.artifact() + "-newer.prof")));
        Recovery recovery = Recovery.of(diff);
        double recovered = recovery.aligned() / recovery.lost();
        System.out.printf(
                Locale.ROOT,
                "| %s %s and %s | %d | %d | %.1f%% | %.1f%% | %.1f%% | %.1f%% |%n",
                library.title(),
                library.older(),
                library.newer(),
                diff.tally(Status.SKEWED).methods(),
                diff.tally(Status.RENAMED).methods(),
                100 * diff.overlap(),
                100 * diff.alignedOverlap(),
                100 * recovery.lost(),
                100 * recovered);
        return recovered >= LEAST_RECOVERED;
    }

    private static boolean compareEdits(Library library, Path work) throws IOException, InterruptedException {
        Path published = library.jar(library.newer());
        Path jar = work.resolve(library.artifact() + "-unedited.jar");
        EditedJar unedited = new EditedJar(published, jar, null);
        Profile before = library.collect(jar, work.resolve(library.artifact() + "-unedited.prof"));
        Accuracy accuracy = new Accuracy();
        for (int seed : SEEDS) {
            String name = library.artifact() + "-edited-" + seed;
            EditedJar edited = new EditedJar(published, work.resolve(name + ".jar"), new Random(seed));
            Profile after = library.collect(work.resolve(name + ".jar"), work.resolve(name + ".prof"));
            accuracy.add(ProfileDiff.of(before, after), unedited, edited);
        }
        System.out.printf(
                Locale.ROOT,
                "| %s %s | %.1f%% | %.2f%% | %,d | %d | %d |%n",
                library.title(),
                library.newer(),
                100 * accuracy.foundShare(),
                100 * accuracy.wrongShare(),
                accuracy.blocks(),
                accuracy.wrongBlocks(),
                accuracy.falseFlips());
        return accuracy.wrongShare() < MOST_WRONG;
    }
}
