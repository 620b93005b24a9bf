package dev.pgo.format.internal.plumbing;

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
    private static final Set<String> BEFORE_CODE =
            Set.of("-jar", "-cp", "-classpath", "--class-path", "-p", "--module-path");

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
        String program = withoutFolders(words.get(0));
        boolean isJava = program.equals("java") || program.equals("java.exe") || program.equals("javaw.exe");
        List<String> summary = new ArrayList<>(List.of(program));
        List<String> arguments =
                isJava ? words.subList(1, words.size()) : splitAtSpaces(words.subList(1, words.size()));
        int main = isJava ? indexOfMain(arguments) : arguments.size();
        StringBuilder others = new StringBuilder();
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            String previous = i == 0 ? "" : arguments.get(i - 1);
            if (i == main && !word.startsWith("@")) {
                if (previous.equals("-jar") || word.endsWith(".jar")) {
                    summary.add("-jar");
                }
                summary.add(withoutFolders(word));
            } else if (i > main || !(BEFORE_CODE.contains(word) || BEFORE_CODE.contains(previous))) {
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

    /** Returns the words of a summary that name the main class or jar, if it has any. */
    public static List<String> main(List<String> summary) {
        if (summary.size() < 2) {
            return List.of();
        }
        return summary.subList(
                1, summary.size() - (summary.get(summary.size() - 1).startsWith(DIGEST) ? 1 : 0));
    }

    /** The search ends at an argument file too, since that may name the main class, and the next word be a password. */
    private static int indexOfMain(List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (!word.startsWith("-") || word.startsWith("--module=")) {
                return i;
            }
            if (BEFORE_VALUE.contains(word) || (BEFORE_CODE.contains(word) && !word.equals("-jar"))) {
                i++;
            }
        }
        return arguments.size();
    }

    /** One word can be a whole script, as in {@code sh -c}. */
    private static List<String> splitAtSpaces(List<String> words) {
        return words.isEmpty() ? words : List.of(String.join(" ", words).split(" ", -1));
    }

    private static String withoutFolders(String word) {
        return word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
    }
}
