package dev.pgo.benchmarks.churn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.benchmarks.support.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An optimised program.
 *
 * @param functions a hash of each function's machine code, apart from where the linker put things
 */
record Build(Path binary, Map<String, String> functions) {
    // Displacements, offsets from the nearest symbol of data, the numbers of constant pools, and padding.
    private static final Pattern PLACES = Pattern.compile(
            "-?0x\\p{XDigit}+(?=\\(%rip\\))|0x\\p{XDigit}+ (?=<)|#.*|(?<=\\.LCPI|\\.LC)\\d+|^\\s*int3$");

    /** Builds the program, unless the folder has a build of the very same source and profile. */
    static Build of(Program program, boolean edited, @Nullable Path profile, Path folder)
            throws IOException, InterruptedException {
        String key =
                hash(program.source(edited).getBytes(UTF_8)) + (profile == null ? "" : "-" + hash(contentOf(profile)));
        Path binary = Files.createDirectories(folder).resolve(key);
        Path list = folder.resolve(key + ".txt");
        if (!Files.exists(list)) {
            Files.write(list, disassemble(program.build(edited, profile, binary)));
        }
        Map<String, String> functions = new HashMap<>();
        for (String line : Files.readAllLines(list)) {
            String[] hashAndName = line.split(" ", 2);
            functions.merge(hashAndName[1], hashAndName[0], String::concat);
        }
        return new Build(binary, functions);
    }

    /** Returns how many functions have other code, or exist in only one of the builds. */
    int changesFrom(Build other) {
        Set<String> names = new HashSet<>(functions.keySet());
        names.addAll(other.functions.keySet());
        names.removeIf(name -> Objects.equals(functions.get(name), other.functions.get(name)));
        return names.size();
    }

    private static List<String> disassemble(Path code) throws IOException, InterruptedException {
        String text = Child.run(
                        List.of("llvm-objdump-22", "-dr", "--no-show-raw-insn", "--no-leading-addr", code.toString()))
                .output();
        Map<String, StringBuilder> functions = new HashMap<>();
        StringBuilder body = new StringBuilder();
        for (String line : text.lines().toList()) {
            if (line.startsWith("<") && line.endsWith(">:")) {
                body = functions.computeIfAbsent(line.substring(1, line.length() - 2), name -> new StringBuilder());
            } else if (line.startsWith(" ") || line.startsWith("\t")) {
                body.append(PLACES.matcher(line).replaceAll("").strip());
            }
        }
        return functions.entrySet().stream()
                .map(function -> hash(function.getValue().toString().getBytes(UTF_8)) + " " + function.getKey())
                .toList();
    }

    /** A program here has one object, so a profile that is a folder has one file. */
    private static byte[] contentOf(Path profile) throws IOException {
        try (Stream<Path> files = Files.walk(profile)) {
            return Files.readAllBytes(
                    files.filter(Files::isRegularFile).findFirst().orElseThrow());
        }
    }

    private static String hash(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
