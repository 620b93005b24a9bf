package dev.pgo.benchmarks.support;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the instructions that a program executes, which unlike its time does not follow the machine's load. */
public final class Instructions {
    private static final Pattern COUNT = Pattern.compile("I\\s+refs:\\s+([\\d,]+)");

    private Instructions() {}

    /** Runs a command under valgrind. The prefix, such as {@code env} with its variables, comes before valgrind. */
    public static long of(List<String> prefix, List<String> command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(prefix);
        words.addAll(List.of("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"));
        words.addAll(command);
        String output = Child.run(words).output();
        Matcher count = COUNT.matcher(output);
        if (!count.find()) {
            throw new IOException("valgrind gave no count:\n" + output);
        }
        return Long.parseLong(count.group(1).replace(",", ""));
    }
}
