package dev.pgo.interop.internal.llvm.ir;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A module's numbered metadata, as far as it tells files and lines. It comes after the functions that refer to it. */
final class DebugInfo {
    private static final int DEEPEST_INLINING = 10_000;

    /** A source file. The checksum is empty where the compiler gives none. */
    record File(String name, String directory, String checksum) {
        static final File UNKNOWN = new File("", "", "");

        String path() {
            return directory + "/" + name;
        }
    }

    private final Map<Integer, File> files = new HashMap<>();
    private final Set<Integer> functions = new HashSet<>();
    private final Map<Integer, String> functionNames = new HashMap<>();
    // Three numbers for each node. A location: its line, its scope and the call that it was inlined at. A scope: its
    // file.
    private int[] nodes = new int[3 * 256];
    private int size;
    private int highestUsed;

    /** Notes that a node must come. */
    void use(int id) {
        highestUsed = Math.max(highestUsed, id);
    }

    /** Notes that a node describes a function with a body. */
    void useAsFunction(int id) {
        use(id);
        functions.add(id);
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Returns whether every node that was referred to has come. */
    boolean isWhole() {
        return highestUsed < size;
    }

    /** Takes the next node, and returns whether the line is that. Nodes are numbered in the order of their lines. */
    boolean add(String line) {
        if (!line.startsWith("!" + size + " = ") || !(line.endsWith(")") || line.endsWith("}"))) {
            return false;
        }
        if (3 * size == nodes.length) {
            nodes = Arrays.copyOf(nodes, 3 * (size + size / 2));
        }
        String kind = Syntax.wordAfter(line, "!DI");
        int at = 3 * size;
        Arrays.fill(nodes, at, at + 3, -1);
        switch (kind) {
            case "Location" -> {
                nodes[at] = Math.max(0, Syntax.numberAfter(line, "(line: "));
                nodes[at + 1] = Syntax.numberAfter(line, "scope: !");
                nodes[at + 2] = Syntax.numberAfter(line, "inlinedAt: !");
            }
            case "Subprogram", "LexicalBlock", "LexicalBlockFile" -> {
                nodes[at + 1] = Syntax.numberAfter(line, " file: !");
                if (functions.contains(size)) {
                    functionNames.put(size, Syntax.wordAfter(line, "(name: "));
                }
            }
            case "File" ->
                files.put(
                        size,
                        new File(
                                Syntax.wordAfter(line, "(filename: "),
                                Syntax.wordAfter(line, ", directory: "),
                                Syntax.wordAfter(line, ", checksum: ")));
            default -> {}
        }
        use(Math.max(nodes[at + 1], nodes[at + 2]));
        size++;
        return true;
    }

    /** Returns the file of a function or another scope. */
    File fileOf(int scope) {
        return scope < 0 ? File.UNKNOWN : files.getOrDefault(nodes[3 * scope + 1], File.UNKNOWN);
    }

    /** Returns a function's name in the source, with its type arguments, or the empty string. */
    String nameOf(int function) {
        return functionNames.getOrDefault(function, "");
    }

    /** Returns a location's line in a file, or 0. Inlined code has the line of its outermost call. */
    int lineIn(File file, int location) {
        int id = location;
        for (int depth = 0; id >= 0 && nodes[3 * id + 2] >= 0 && depth < DEEPEST_INLINING; depth++) {
            id = nodes[3 * id + 2];
        }
        return id >= 0 && nodes[3 * id] > 0 && fileOf(nodes[3 * id + 1]).name.equals(file.name) ? nodes[3 * id] : 0;
    }
}
