package dev.pgo.benchmarks.stale;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds pgo's block counts and flips against those that the compiler derives from the same profiles. */
final class Judge {
    /** How many functions ran, in how many of those every block agrees, and how many blocks were compared. */
    record Blocks(int functions, int equal, int blocks) {}

    /** Branches whose likely side turned, by function and line: the compiler's, ours, and those that both have. */
    record Flips(int truth, int reported, int both) {}

    private Judge() {}

    static Blocks blocks(Profile withCode, Path instrumentedIr, Path log) throws IOException {
        Map<String, Map<String, Long>> derived = derived(log);
        Map<String, List<String>> labels = new HashMap<>();
        for (Dump dump : Dump.in(instrumentedIr)) {
            dump.functions().forEach((symbol, body) -> {
                labels.put(symbol, labels(body));
                labels.put(dump.unit() + ";" + symbol, labels(body));
            });
        }
        int functions = 0;
        int equal = 0;
        int blocks = 0;
        for (MethodProfile method : withCode.methods()) {
            if (method.counts().total() == 0) {
                continue;
            }
            List<Long> ours = countsOfRealBlocks(method.counts());
            List<String> names = labels.getOrDefault(method.name(), List.of());
            Map<String, Long> theirs = derived.getOrDefault(method.name(), Map.of());
            String difference = ours.size() + " blocks for " + names.size();
            boolean same = names.size() == ours.size() && !theirs.isEmpty();
            for (int i = 0; i < ours.size() && same; i++) {
                // The compiler does not list the blocks that later passes added to the instrumented build.
                if (theirs.containsKey(names.get(i))) {
                    blocks++;
                    same = ours.get(i).equals(theirs.get(names.get(i)));
                    difference = names.get(i) + " has " + ours.get(i) + " for " + theirs.get(names.get(i));
                }
            }
            functions++;
            equal += same ? 1 : 0;
            if (!same) {
                System.out.println("  " + difference + " in " + method.name());
            }
        }
        return new Blocks(functions, equal, blocks);
    }

    private static Map<String, Map<String, Long>> derived(Path log) throws IOException {
        Map<String, Map<String, Long>> functions = new HashMap<>();
        Map<String, Long> blocks = new HashMap<>();
        for (String line : Files.readAllLines(log)) {
            if (line.startsWith("Dump Function ")) {
                blocks = new HashMap<>();
                functions.put(Dump.find("Function (.*) Hash", line), blocks);
            } else if (line.startsWith("  BB: ") && line.contains("Count=")) {
                blocks.put(Dump.find("BB: (.*)  Index", line), Long.parseLong(Dump.find("Count=(\\d+)", line)));
            }
        }
        return functions;
    }

    /** Returns the labels of the blocks that do more than count and jump. */
    private static List<String> labels(List<String> body) {
        List<String> labels = new ArrayList<>();
        String pending = "";
        for (String line : body) {
            if (!line.startsWith(" ")) {
                pending = Dump.find("^\"?([^\"]+?)\"?:", line);
            } else if (!pending.isEmpty()
                    && (line.contains("increment.step")
                            || !line.matches(" +(br label .*|.* = phi .*|.*@llvm.instrprof.*)"))) {
                labels.add(pending);
                pending = "";
            }
        }
        return labels;
    }

    /** Leaves out the blocks that are empty, and those into which a select cuts a block. */
    private static List<Long> countsOfRealBlocks(Counts record) {
        Code code = Objects.requireNonNull(record.shape().code(), record.shape().name());
        Set<Integer> selects = code.counters().stream()
                .filter(probe -> probe.kind() == Probe.Kind.SELECT)
                .map(Probe::index)
                .collect(Collectors.toSet());
        Counts flow = record.flow();
        List<Long> counts = new ArrayList<>();
        for (int i = 0; i < code.graph().blocks().size(); i++) {
            int instructions = code.graph().blocks().get(i).instructions();
            for (int piece = i; selects.contains(piece + 1); piece += 2) {
                instructions += code.graph().blocks().get(piece + 2).instructions();
            }
            if (instructions > 0 && !selects.contains(i - 1)) {
                counts.add(flow.block(i));
            }
        }
        return counts;
    }

    /** The two dumps differ only in their weights, so they are read side by side. */
    static Flips flips(ProfileDiff diff, Path irA, Path irB) throws IOException {
        Map<String, Dump> unitsB = Dump.in(irB).stream().collect(Collectors.toMap(Dump::unit, dump -> dump));
        Set<String> truth = new HashSet<>();
        for (Dump a : Dump.in(irA)) {
            Dump b = Objects.requireNonNull(unitsB.get(a.unit()));
            a.functions().forEach((symbol, body) -> {
                List<String> other = Objects.requireNonNull(b.functions().get(symbol));
                for (int i = 0; i < body.size(); i++) {
                    int likelyA = likely(a.attached("prof", body.get(i)));
                    int likelyB = likely(b.attached("prof", other.get(i)));
                    if (likelyA >= 0 && likelyB >= 0 && likelyA != likelyB) {
                        truth.add(symbol + ":" + a.sourceLine(body.get(i)));
                    }
                }
            });
        }
        Set<String> reported = diff.flips().stream()
                .filter(flip -> flip.kind() == Flip.Kind.BRANCH)
                .map(flip -> flip.method().substring(flip.method().lastIndexOf(';') + 1) + ":" + flip.line())
                .collect(Collectors.toSet());
        truth.stream().filter(x -> !reported.contains(x)).forEach(x -> System.out.println("  missed " + x));
        reported.stream().filter(x -> !truth.contains(x)).forEach(x -> System.out.println("  false " + x));
        return new Flips(truth.size(), reported.size(), (int)
                reported.stream().filter(truth::contains).count());
    }

    /** Returns the side with the greatest weight, or -1 if there is a tie or the weights are not from the profile. */
    private static int likely(String node) {
        String list = Dump.find("!\"branch_weights\", (i32 .*)}", node);
        if (list.isEmpty()) {
            return -1;
        }
        List<Long> weights = Arrays.stream(list.replace("i32 ", "").split(", ", -1))
                .map(weight -> Long.parseLong(weight) & 0xffffffffL)
                .toList();
        Long most = weights.stream().max(Long::compare).orElseThrow();
        return weights.indexOf(most) == weights.lastIndexOf(most) ? weights.indexOf(most) : -1;
    }
}
