package dev.pgo.benchmarks.interop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs pgo and its peers as a user would. */
final class Tools {
    static final String PROFDATA = "llvm-profdata-22";
    static final String CLANG = "clang-22";
    static final String GO = "go";

    private static final ObjectMapper JSON = new ObjectMapper();

    private Tools() {}

    /** Names the peers' versions, or exits if one is missing. */
    static String versions() throws InterruptedException {
        List<String> versions = new ArrayList<>();
        for (String tool : List.of(PROFDATA, CLANG, GO)) {
            try {
                String output = run(tool, tool.equals(GO) ? "version" : "--version");
                versions.add(tool + " " + find("(\\d+\\.\\d+[.\\d]*)", output).orElse("?"));
            } catch (IOException e) {
                System.err.println("This benchmark needs " + tool + " on the PATH.");
                System.exit(2);
            }
        }
        return String.join(", ", versions);
    }

    /** Returns the standard output and error of a command that must succeed. */
    static String run(Object... command) throws IOException, InterruptedException {
        return Child.run(Arrays.stream(command).map(Object::toString).toList()).output();
    }

    /** Returns one of pgo's reports, by way of a file beside the first profile. */
    static JsonNode report(String command, Path... profiles) throws IOException, InterruptedException {
        Path file = profiles[0].resolveSibling(command + ".json");
        List<Object> words = new ArrayList<>(List.of(Workspace.pgo(), command, "--format", "json", "-o", file));
        words.addAll(List.of(profiles));
        run(words.toArray());
        return JSON.readTree(file.toFile());
    }

    /** Returns the first group of a pattern's first match. */
    static Optional<String> find(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
    }
}
