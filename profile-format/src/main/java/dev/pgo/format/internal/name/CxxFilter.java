package dev.pgo.format.internal.name;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Demangles C++ through one process of {@code llvm-cxxfilt} or {@code c++filt}, which answers a line for a line and ends
 * when this JVM does. Where there is none, or it fails or stalls, names stay mangled.
 */
final class CxxFilter {
    private static final Pattern MANGLED = Pattern.compile("_Z[\\w.$]{1,8000}+");
    private static final int BATCH = 2000;
    private static final int PATIENCE_SECONDS = 10;

    /** Back references let a short symbol stand for a vast text. */
    private static final int LONGEST_ANSWER = 1 << 20;

    private static final int MOST_CHARS_KEPT = 1 << 25;
    private static final CxxFilter SHARED = new CxxFilter(List.of("llvm-cxxfilt", "c++filt"));

    private final List<String> untried;
    private final Map<String, String> known = new HashMap<>();
    private final ExecutorService pipes = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "pgo-demangle");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable Process process;
    private long charsKept;

    CxxFilter(List<String> tools) {
        untried = new ArrayList<>(tools);
    }

    static String demangle(String symbol) {
        return symbol.startsWith("_Z") ? SHARED.text(symbol) : symbol;
    }

    /** Demangles many symbols at once, which is quicker than asking for each. */
    static void prepare(Collection<String> symbols) {
        SHARED.load(symbols);
    }

    synchronized String text(String symbol) {
        load(List.of(symbol));
        return known.getOrDefault(symbol, symbol);
    }

    private synchronized void load(Collection<String> symbols) {
        if (charsKept > MOST_CHARS_KEPT) {
            known.clear();
            charsKept = 0;
        }
        List<String> wanted = symbols.stream()
                .filter(symbol ->
                        !known.containsKey(symbol) && MANGLED.matcher(symbol).matches())
                .toList();
        int done = 0;
        while (done < wanted.size() && charsKept <= MOST_CHARS_KEPT && (process != null || !untried.isEmpty())) {
            List<String> batch = wanted.subList(done, Math.min(wanted.size(), done + BATCH));
            try {
                ask(batch);
                done += batch.size();
            } catch (IOException | ExecutionException | TimeoutException | IllegalStateException e) {
                // The next tool gets its turn, and after the last the names are shown as they are stored.
                stop();
            } catch (InterruptedException e) {
                stop();
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    private void ask(List<String> batch)
            throws IOException, ExecutionException, TimeoutException, InterruptedException {
        if (process == null) {
            // "-n" keeps a leading underscore, which both tools strip by default on macOS.
            process = new ProcessBuilder(untried.remove(0), "-n")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            // An exiting JVM would wait 0.3 seconds for the thread that watches a live child.
            Runtime.getRuntime().addShutdownHook(new Thread(process.toHandle()::destroyForcibly));
        }
        Writer questions = process.outputWriter(UTF_8);
        BufferedReader answers = process.inputReader(UTF_8);
        Future<?> written = pipes.submit(() -> {
            questions.write(String.join("\n", batch) + "\n");
            questions.flush();
            return null;
        });
        List<String> texts = pipes.submit(() -> lines(answers, batch.size())).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        written.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        for (int i = 0; i < batch.size(); i++) {
            known.put(batch.get(i), texts.get(i));
            charsKept += texts.get(i).length();
        }
    }

    private static List<String> lines(BufferedReader answers, int count) throws IOException {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (int chars = 0; lines.size() < count; chars++) {
            int c = answers.read();
            if (c < 0 || line.length() > LONGEST_ANSWER || chars > MOST_CHARS_KEPT) {
                throw new IOException("the demangler gave no usable answer");
            } else if (c == '\n') {
                lines.add(line.toString().strip());
                line.setLength(0);
            } else {
                line.append((char) c);
            }
        }
        return lines;
    }

    private void stop() {
        if (process != null) {
            process.toHandle().destroyForcibly();
            process = null;
        }
    }
}
