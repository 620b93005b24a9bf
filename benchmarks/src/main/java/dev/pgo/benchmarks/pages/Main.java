package dev.pgo.benchmarks.pages;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Times a whole headless Chromium, from its start to a screenshot, on each page and on a blank one. */
public final class Main {
    private static final int METHODS = 100_000;
    private static final int RUNS = 4;
    private static final int ROUNDS = 5;

    private Main() {}

    /** Prints a Markdown table. It needs {@code chromium} on the path. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path work = Workspace.scratch("pages");
        List<String> runs = new ArrayList<>();
        for (int seed = 1; seed <= RUNS; seed++) {
            Path run = work.resolve("run" + seed + ".prof");
            ProfileWriter.write(LargeProgram.profile(METHODS, seed), run);
            runs.add(run.toString());
        }
        List<Path> pages = List.of(
                Files.writeString(work.resolve("blank.html"), "<!DOCTYPE html><title>blank</title>"),
                page(work, "diff", runs.subList(0, 2)),
                page(work, "show", runs.subList(0, 1)),
                page(work, "stability", runs));

        double[][] seconds = new double[pages.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int page = 0; page < pages.size(); page++) {
                seconds[page][round] = open(pages.get(page));
            }
        }
        System.out.println("| Page | Size | Browser start to screenshot | More than blank | Against blank |");
        System.out.println("|---|--:|--:|--:|--:|");
        double blank = median(seconds[0]);
        for (int page = 0; page < pages.size(); page++) {
            Path file = pages.get(page);
            double time = median(seconds[page]);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f MB | %.2f s | %.2f s | %.1f× |%n",
                    file.getFileName(),
                    Files.size(file) / 1e6,
                    time,
                    time - blank,
                    time / blank);
        }
    }

    private static Path page(Path work, String command, List<String> inputs) throws IOException, InterruptedException {
        Path page = work.resolve(command + ".html");
        List<String> line = new ArrayList<>(List.of(Workspace.pgo(), command, "-o", page.toString()));
        line.addAll(inputs);
        Child.run(line);
        return page;
    }

    private static double open(Path page) throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of("chromium", "--headless", "--disable-gpu", "--no-first-run"));
        line.addAll(List.of("--disable-background-networking", "--disable-component-update", "--disable-sync"));
        line.addAll(List.of("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,1400"));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root with its sandbox on.
            line.add("--no-sandbox");
        }
        line.add("--user-data-dir=" + page.resolveSibling("browser"));
        line.add("--screenshot=" + page + ".png");
        line.add(page.toUri().toString());
        return Child.run(line).seconds();
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
