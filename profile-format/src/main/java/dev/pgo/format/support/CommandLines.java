package dev.pgo.format.support;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * Cuts a command line down to what a profile may keep of it. Any argument can hold a password, even inside a URL, and
 * people attach profiles and reports to pull requests.
 */
public final class CommandLines {
    private static final String DIGEST = "arguments:";

    /** The value of such an option says where the build is, not what the job is. */
    private static final Set<String> BEFORE_CODE = Set.of("-cp", "-classpath", "--class-path", "-p", "--module-path");

    /** The other options of the {@code java} launcher whose value is the next word. */
    private static final Set<String> BEFORE_VALUE = Set.of(
            "--add-exports",
            "--add-modules",
            "--add-opens",
            "--add-reads",
            "--enable-native-access",
            "--limit-modules",
            "--patch-module",
            "--source",
            "--upgrade-module-path");

    private CommandLines() {}

    /**
     * Returns the program, the main class or jar if the program is {@code java}, and a digest of any other words. So
     * {@code /opt/jdk/bin/java -Dkey=secret -jar lib/app.jar} becomes {@code java -jar app.jar arguments:ced1}.
     *
     * <p>The digest has 16 bits, enough to tell two jobs apart. It leaves out class paths and the folders of files, so
     * that one job has one digest in two checkouts.
     */
    public static List<String> summarize(List<String> words) {
        if (words.isEmpty()) {
            return List.of();
        }
        String program = program(words.get(0));
        List<String> summary = new ArrayList<>(List.of(program));
        StringBuilder others = new StringBuilder();
        boolean beforeMain = program.equals("java") || program.equals("java.exe") || program.equals("javaw.exe");
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            String previous = words.get(i - 1);
            if (BEFORE_CODE.contains(word) || BEFORE_CODE.contains(previous) || word.equals("-jar")) {
                continue;
            }
            if (beforeMain && !word.startsWith("-") && !BEFORE_VALUE.contains(previous)) {
                beforeMain = false;
                // An argument file may name the main class, and then the next word is the program's own.
                if (!word.startsWith("@")) {
                    if (previous.equals("-jar") || word.endsWith(".jar")) {
                        summary.add("-jar");
                    }
                    summary.add(program(word));
                    continue;
                }
            }
            if (!previous.equals("-jar")) {
                others.append(withoutFolders(word)).append('\0');
            }
        }
        if (others.length() > 0) {
            CRC32C digest = new CRC32C();
            digest.update(others.toString().getBytes(StandardCharsets.UTF_8));
            summary.add(DIGEST
                    + Long.toHexString(digest.getValue() >>> 16 | 0x10000).substring(1));
        }
        return summary;
    }

    /** Returns the summary of a script's command with the main class or jar of the JVM that it started, if it has none. */
    public static List<String> withMainOf(List<String> jvm, List<String> command) {
        if (!main(command).isEmpty()) {
            return command;
        }
        List<String> both = new ArrayList<>(command);
        both.addAll(1, main(jvm));
        return both;
    }

    /** Returns the file name in a command's first word, which may by mistake be a whole command or {@code KEY=value}. */
    public static String program(String word) {
        int end = 0;
        while (end < word.length() && word.charAt(end) != '=' && !word.startsWith(" -", end)) {
            end++;
        }
        return withoutFolders(word.substring(0, end));
    }

    /** Returns the words of a summary that name the main class or jar, if it has any. */
    public static List<String> main(List<String> summary) {
        if (summary.size() < 2) {
            return List.of();
        }
        return summary.subList(
                1, summary.size() - (summary.get(summary.size() - 1).startsWith(DIGEST) ? 1 : 0));
    }

    private static String withoutFolders(String word) {
        return word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
    }
}
