package dev.pgo.benchmarks.stale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One unit's IR, read by regular expressions and not by pgo.
 *
 * @param functions the lines of each body, by symbol
 * @param nodes the numbered metadata
 */
record Dump(String unit, Map<String, List<String>> functions, Map<String, String> nodes) {
    private static final Pattern DEFINE = Pattern.compile("define [^@]*@\"?([^\"(]+)\"?\\(");

    static List<Dump> in(Path folder) throws IOException {
        List<Dump> dumps = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                dumps.add(of(Files.readAllLines(file)));
            }
        }
        return dumps;
    }

    private static Dump of(List<String> lines) {
        Map<String, List<String>> functions = new LinkedHashMap<>();
        Map<String, String> nodes = new HashMap<>();
        List<String> body = new ArrayList<>();
        String unit = "";
        for (String line : lines) {
            Matcher define = DEFINE.matcher(line);
            if (define.lookingAt()) {
                body = new ArrayList<>();
                functions.put(define.group(1), body);
            } else if (line.equals("}")) {
                body = new ArrayList<>();
            } else if (line.matches("!\\d+ = .*")) {
                nodes.put(line.substring(0, line.indexOf(' ')), line);
            } else if (line.startsWith("source_filename")) {
                unit = find("\"(.*)\"", line);
            } else if (!line.isBlank()) {
                body.add(line);
            }
        }
        return new Dump(unit, functions, nodes);
    }

    /** Returns the node that a line attaches under a name, such as {@code prof}, or the empty string. */
    String attached(String name, String line) {
        return nodes.getOrDefault(find(" !" + name + " (!\\d+)", line), "");
    }

    /** Returns the source line of an instruction, or of the call at which it was inlined; 0 if it has none. */
    int sourceLine(String instruction) {
        String location = attached("dbg", instruction);
        while (location.contains("inlinedAt")) {
            location = nodes.getOrDefault(find("inlinedAt: (!\\d+)", location), "");
        }
        return Integer.parseInt("0" + find("line: (\\d+)", location));
    }

    static String find(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        return matcher.find() ? matcher.group(1) : "";
    }
}
