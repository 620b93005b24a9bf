package dev.pgo.benchmarks.churn;

import static dev.pgo.benchmarks.churn.Days.EDIT;
import static dev.pgo.benchmarks.churn.Days.LAST;
import static dev.pgo.benchmarks.churn.Days.SHIFT;
import static dev.pgo.benchmarks.churn.Days.WINDOW;

import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileSource;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Updates a program's profile each day in three ways, builds it each time, and counts the functions whose machine code
 * changed. It needs clang 22, GCC, Go, perf, valgrind and Debian's stb and nlohmann/json headers.
 *
 * <p>Arguments, all optional: a seed, then any of {@code images}, {@code documents}, {@code logs}, {@code gcc}, {@code autofdo}, {@code daily}, {@code
 * blended} and {@code held}. Profiles and builds are kept in {@code benchmarks/target/churn} for the next time.
 */
public final class Main {
    private enum Policy {
        DAILY,
        BLENDED,
        HELD
    }

    /** How many of the ten quiet updates are built for daily and blended profiles. A Go build is slow. */
    private static final int QUIET = Integer.parseInt(System.getenv().getOrDefault("QUIET_UPDATES", "10"));

    private final Program program;
    private final Path folder;
    private final List<ProfileSource> days;

    private Main(Program program, long seed) throws IOException, InterruptedException {
        this.program = program;
        folder = Workspace.root().resolve("benchmarks/target/churn/" + program.label() + "-" + seed);
        days = Days.collect(program, seed, folder);
    }

    /** Prints the table in Markdown, and each day's changes to standard error. */
    public static void main(String[] args) throws IOException, InterruptedException {
        long seed = args.length > 0 ? Long.parseLong(args[0]) : 101;
        System.out.println("| Program | Profile | Changed per quiet update | Quiet updates with none | On the edit |"
                + " Last change after the shift | Instructions |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|");
        for (Program program : chosen(Program.values(), args)) {
            new Main(program, seed).report(chosen(Policy.values(), args));
        }
    }

    private static <T extends Enum<T>> List<T> chosen(T[] all, String[] args) {
        List<T> named = new ArrayList<>(List.of(all));
        named.removeIf(each -> !List.of(args).contains(each.name().toLowerCase(Locale.ROOT)));
        return named.isEmpty() ? List.of(all) : named;
    }

    private void report(List<Policy> policies) throws IOException, InterruptedException {
        Build fresh = build(LAST, publish(Policy.BLENDED, LAST));
        double instructions = instructions(fresh);
        String name = program.label() + ", " + fresh.functions().size() + " functions";
        for (Policy policy : policies) {
            Map<Integer, Integer> changes = new TreeMap<>();
            Build last = null;
            int lastDay = 0;
            for (int day = WINDOW; day <= LAST; day++) {
                // The other two change every day, so builds can be saved without hiding anything.
                if (policy == Policy.HELD || day <= WINDOW + QUIET || day == EDIT - 1 || day == EDIT || day == LAST) {
                    Build next = build(day, publish(policy, day));
                    if (last != null && lastDay == day - 1) {
                        changes.put(day, next.changesFrom(last));
                    }
                    lastDay = day;
                    last = next;
                }
            }
            System.err.println(program.label() + " " + policy + ", functions changed by day: " + changes);
            int[] quiet = IntStream.range(WINDOW + 1, EDIT)
                    .filter(changes::containsKey)
                    .map(day -> changes.getOrDefault(day, 0))
                    .toArray();
            int settled = IntStream.rangeClosed(SHIFT, LAST)
                    .filter(day -> changes.getOrDefault(day, 0) > 0)
                    .max()
                    .orElse(0);
            row(
                    name,
                    policy.name().toLowerCase(Locale.ROOT),
                    String.format(
                            Locale.ROOT, "%.1f", IntStream.of(quiet).average().orElseThrow()),
                    IntStream.of(quiet).filter(count -> count == 0).count() + " of " + quiet.length,
                    String.valueOf(changes.get(EDIT)),
                    settled == 0 ? "" : "day " + (settled - SHIFT + 1),
                    ratio(Objects.requireNonNull(last), instructions));
            name = "";
        }
        row(
                "",
                "from before the shift",
                "",
                "",
                "",
                "",
                ratio(build(EDIT, publish(Policy.BLENDED, EDIT)), instructions));
        row("", "none", "", "", "", "", ratio(Build.of(program, true, null, folder.resolve("builds")), instructions));
    }

    /** Returns the profile that a policy publishes on a day. A held one needs the day before to have been published. */
    private Path publish(Policy policy, int day) throws IOException {
        Path file = file(policy, day);
        Path before = file(policy, day - 1);
        MergeOptions options = new MergeOptions().blendDays(policy == Policy.DAILY ? 1 : WINDOW);
        if (policy == Policy.HELD && Files.exists(before)) {
            options.hold(new ProfileInputs().resolve(before.toString()).get(0));
        }
        MergeResult result =
                Merge.run(days.subList(0, day).stream().map(MergeInput::new).toList(), options);
        if (result.hold() != null && result.hold().unchanged()) {
            ProfileOutput.to(file).copy(before, result.profile());
        } else {
            ProfileOutput.to(file).write(result.profile());
        }
        return file;
    }

    private Path file(Policy policy, int day) {
        return folder.resolve(policy.name().toLowerCase(Locale.ROOT)).resolve(day + program.ending());
    }

    private Build build(int day, Path profile) throws IOException, InterruptedException {
        return Build.of(program, day >= EDIT, profile, folder.resolve("builds"));
    }

    private double instructions(Build build) throws IOException, InterruptedException {
        return (double) program.instructions(build.binary(), Days.shiftedMix(program));
    }

    private String ratio(Build build, double fresh) throws IOException, InterruptedException {
        return String.format(Locale.ROOT, "%.3f×", instructions(build) / fresh);
    }

    private static void row(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
