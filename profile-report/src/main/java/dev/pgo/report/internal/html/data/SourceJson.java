package dev.pgo.report.internal.html.data;

import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import dev.pgo.report.internal.html.data.FlowGraph.Node;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a method's source. A profile knows the lines of a block's first and last instruction and of its calls, and
 * each of these gets the largest count that it is known to have. A block may or may not have code on the lines between,
 * since it passes over a catch clause but holds a copy of a finally clause. So for them its count is only a bound.
 */
final class SourceJson {
    private static final int MOST_LINES = 300;
    private static final int CONTEXT = 2;
    /** A block that spans more than this has jumped, as a constructor does to a field's initialiser. */
    private static final int LONGEST_BLOCK = 30;

    private static final Pattern NO_CODE = Pattern.compile("[\\s{}();]*(//.*|/\\*.*|\\*.*|(else|finally|try)[\\s{]*)?");

    /** A line with its count on each side, if any is known, and whether each is only a bound. */
    record Line(int number, String text, @Nullable List<Double> counts, List<Boolean> bounded) implements Json.Row {}

    private final List<String> file;
    private final Map<Node, TreeSet<Integer>> known = new HashMap<>();
    private final Map<Node, Set<Integer>> callLines = new HashMap<>();
    private final Map<Integer, double[]> counts = new HashMap<>();
    private final Map<Integer, double[]> bounds = new HashMap<>();
    private final TreeSet<Integer> shown = new TreeSet<>();
    private final int wanted;

    SourceJson(MethodShape shape, List<Node> nodes, List<String> file) {
        this.file = file;
        List<Node> blocks = nodes.stream().filter(node -> !node.removed).toList();
        List<Node> placed = blocks.stream()
                .filter(node -> isInFile(node.block.line()) && isInFile(node.block.lastLine()))
                .toList();
        for (Call call : shape.calls()) {
            if (isInFile(call.line())) {
                callLines
                        .computeIfAbsent(blocks.get(call.block()), node -> new HashSet<>())
                        .add(call.line());
            }
        }
        Map<Integer, List<Node>> touching = new HashMap<>();
        for (Node node : placed) {
            TreeSet<Integer> lines = new TreeSet<>(calls(node));
            lines.addAll(List.of(node.block.line(), node.block.lastLine()));
            known.put(node, lines);
            lines.forEach(line -> raise(counts, line, node.counts));
            span(node)
                    .forEach(line -> touching.computeIfAbsent(line, key -> new ArrayList<>())
                            .add(node));
        }
        touching.forEach(this::bound);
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

    List<Line> rows() {
        List<String> texts = shown.stream()
                .map(line -> file.get(line - 1).replace("\t", "    "))
                .toList();
        int indent = texts.stream()
                .filter(text -> !text.isBlank())
                .mapToInt(text -> text.length() - text.stripLeading().length())
                .min()
                .orElse(0);
        List<Line> rows = new ArrayList<>();
        for (int line : shown) {
            String text = texts.get(rows.size());
            double[] sure = counts.get(line);
            double[] most = bounds.getOrDefault(line, sure);
            List<Boolean> bounded = IntStream.range(0, most == null ? 0 : most.length)
                    .mapToObj(side ->
                            most != null && most[side] > (sure == null || Double.isNaN(sure[side]) ? 0 : sure[side]))
                    .toList();
            rows.add(new Line(
                    line,
                    text.isBlank() ? "" : text.substring(indent),
                    most == null ? null : Sides.list(most),
                    bounded));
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

    private Set<Integer> calls(Node node) {
        return callLines.getOrDefault(node, Set.of());
    }

    /** Returns a block's known lines, and those between them unless it jumped there. */
    private List<Integer> span(Node node) {
        List<Integer> lines = new ArrayList<>();
        for (int line : Objects.requireNonNull(known.get(node))) {
            int last = lines.isEmpty() ? line : lines.get(lines.size() - 1);
            IntStream.range(line - last <= LONGEST_BLOCK ? last + 1 : line, line)
                    .forEach(lines::add);
            lines.add(line);
        }
        return lines;
    }

    private void bound(int line, List<Node> touching) {
        if (NO_CODE.matcher(file.get(line - 1)).matches()) {
            return;
        }
        for (Node node : touching) {
            if (Objects.requireNonNull(known.get(node)).contains(line)
                    || touching.stream().noneMatch(inner -> passesOver(node, inner, line))) {
                raise(bounds, line, node.counts);
            }
        }
    }

    /** Had a block a copy of the code from where another begins inside it, it would make that one's calls too. */
    private boolean passesOver(Node outer, Node inner, int line) {
        return inner.block.line() > outer.block.line()
                && calls(inner).stream()
                        .anyMatch(call -> call >= line && !calls(outer).contains(call));
    }

    private static void raise(Map<Integer, double[]> lines, int line, double[] ofBlock) {
        double[] most = lines.computeIfAbsent(line, key -> ofBlock.clone());
        Arrays.setAll(
                most, side -> Double.isNaN(most[side]) || ofBlock[side] > most[side] ? ofBlock[side] : most[side]);
    }

    private void show(Node node) {
        for (int line : span(node)) {
            IntStream.rangeClosed(Math.max(1, line - CONTEXT), Math.min(file.size(), line + CONTEXT))
                    .forEach(shown::add);
        }
    }
}
