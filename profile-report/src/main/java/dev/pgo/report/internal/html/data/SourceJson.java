package dev.pgo.report.internal.html.data;

import dev.pgo.report.internal.html.data.FlowGraph.Node;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The rows of a method's source. A profile knows the first and last line of each block, so those lines get counts; a
 * line with several blocks gets the largest.
 */
final class SourceJson {
    private static final int MOST_LINES = 300;
    private static final int CONTEXT = 2;
    /** A block that spans more than this has jumped, as a constructor does to a field's initialiser. */
    private static final int LONGEST_BLOCK = 30;

    private final List<String> file;
    private final Map<Integer, double[]> counts = new HashMap<>();
    private final TreeSet<Integer> shown = new TreeSet<>();
    private final int wanted;

    SourceJson(List<Node> nodes, List<String> file) {
        this.file = file;
        List<Node> placed = nodes.stream()
                .filter(node -> !node.removed && isInFile(node.block.line()) && isInFile(node.block.lastLine()))
                .toList();
        for (Node node : placed) {
            count(node.block.line(), node.counts);
            count(node.block.lastLine(), node.counts);
        }
        placed.forEach(this::show);
        wanted = shown.size();
        if (wanted > MOST_LINES) {
            shown.clear();
            placed.stream()
                    .sorted((x, y) -> Double.compare(Sides.largest(y.counts), Sides.largest(x.counts)))
                    .takeWhile(node -> shown.size() < MOST_LINES)
                    .forEachOrdered(this::show);
        }
    }

    /** Returns {@code [number, text, counts]} for each line. */
    List<Object> rows() {
        List<String> texts = shown.stream()
                .map(line -> file.get(line - 1).replace("\t", "    "))
                .toList();
        int indent = texts.stream()
                .filter(text -> !text.isBlank())
                .mapToInt(text -> text.length() - text.stripLeading().length())
                .min()
                .orElse(0);
        List<Object> rows = new ArrayList<>();
        for (int line : shown) {
            String text = texts.get(rows.size());
            rows.add(Arrays.asList(line, text.isBlank() ? "" : text.substring(indent), counts.get(line)));
        }
        return rows;
    }

    List<String> notes() {
        int missing = wanted - shown.size();
        return missing == 0 ? List.of() : List.of("Left out: " + Numbers.plural(missing, "colder line") + ".");
    }

    private boolean isInFile(int line) {
        return line >= 1 && line <= file.size();
    }

    private void count(int line, double[] ofBlock) {
        double[] most = counts.computeIfAbsent(line, key -> ofBlock.clone());
        Arrays.setAll(
                most, side -> Double.isNaN(most[side]) || ofBlock[side] > most[side] ? ofBlock[side] : most[side]);
    }

    private void show(Node node) {
        int first = node.block.line();
        int last = node.block.lastLine();
        show(first, last > first && last - first <= LONGEST_BLOCK ? last : first);
        show(last, last);
    }

    private void show(int first, int last) {
        for (int line = Math.max(1, first - CONTEXT); line <= Math.min(file.size(), last + CONTEXT); line++) {
            shown.add(line);
        }
    }
}
