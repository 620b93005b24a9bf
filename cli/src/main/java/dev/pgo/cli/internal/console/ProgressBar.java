package dev.pgo.cli.internal.console;

import dev.pgo.format.ProfileSource;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One line of progress on standard error, if that is a terminal and the work lasts. Closing it wipes the line. */
public final class ProgressBar implements AutoCloseable {
    private static final long DELAY = TimeUnit.MILLISECONDS.toNanos(300);
    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MAX_CELLS = 40;
    private static final String WIPE = "\r\u001b[K";

    private final boolean wanted = Terminal.ERR.isInteractive();
    private long due = System.nanoTime() + DELAY;
    private boolean drawn;

    /** Shows how many of its steps some work has done. */
    public synchronized void update(String work, int done, int total) {
        if (!wanted || System.nanoTime() - due < 0) {
            return;
        }
        due = System.nanoTime() + INTERVAL;
        drawn = true;
        // The last column stays free, since a full line would wrap on some terminals.
        int room = Terminal.ERR.columns() - 1 - (work + " [] " + total + "/" + total).length();
        int cells = Math.max(0, Math.min(MAX_CELLS, room));
        int full = (int) ((long) cells * done / Math.max(1, total));
        System.err.print(WIPE + work + " [" + "#".repeat(full) + "-".repeat(cells - full) + "] " + done + "/" + total);
        System.err.flush();
    }

    /** Returns sources that move the bar as they are read, from the start again for each pass over them. */
    public List<ProfileSource> reading(List<ProfileSource> sources) {
        AtomicInteger reads = new AtomicInteger();
        return sources.stream()
                .map(source -> source.map(profile -> {
                    int before = reads.getAndIncrement();
                    update(
                            "reading, pass " + (1 + before / sources.size()),
                            1 + before % sources.size(),
                            sources.size());
                    return profile;
                }))
                .toList();
    }

    @Override
    public synchronized void close() {
        if (drawn) {
            System.err.print(WIPE);
            System.err.flush();
        }
    }
}
