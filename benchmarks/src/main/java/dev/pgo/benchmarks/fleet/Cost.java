package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.support.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a whole process took.
 *
 * @param mebibytes its peak resident memory, as GNU time reports it
 */
record Cost(double seconds, double mebibytes) {
    /** Runs a command once. */
    static Cost of(List<String> command) throws IOException, InterruptedException {
        Path peak = Files.createTempFile("pgo-peak", ".txt");
        try {
            List<String> timed = new ArrayList<>(List.of("time", "--format=%M", "--output=" + peak));
            timed.addAll(command);
            double seconds = Child.run(timed).seconds();
            return new Cost(seconds, Double.parseDouble(Files.readString(peak).strip()) / 1024);
        } finally {
            Files.delete(peak);
        }
    }

    /** Runs the commands by turns and returns each one's median. A first round, which fills caches, is not counted. */
    static List<Cost> medians(int rounds, List<List<String>> commands) throws IOException, InterruptedException {
        List<List<Cost>> samples = new ArrayList<>();
        for (List<String> command : commands) {
            of(command);
            samples.add(new ArrayList<>());
        }
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < commands.size(); i++) {
                samples.get(i).add(of(commands.get(i)));
            }
        }
        return samples.stream()
                .map(own -> new Cost(median(own, Cost::seconds), median(own, Cost::mebibytes)))
                .toList();
    }

    private static double median(List<Cost> costs, ToDoubleFunction<Cost> figure) {
        return costs.stream().mapToDouble(figure).sorted().toArray()[costs.size() / 2];
    }
}
