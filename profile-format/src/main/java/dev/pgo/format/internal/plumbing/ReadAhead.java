package dev.pgo.format.internal.plumbing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Loads a few items ahead on other threads, and hands them over in order: threads leave no trace in a result. */
public final class ReadAhead<T, R> implements AutoCloseable {
    private static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "pgo read-ahead");
        thread.setDaemon(true);
        return thread;
    });

    private final Iterator<T> items;
    private final Function<T, R> load;
    private final Deque<Future<R>> loading = new ArrayDeque<>();

    public ReadAhead(List<T> items, int threads, Function<T, R> load) {
        this.items = items.iterator();
        this.load = load;
        for (int i = 0; i < threads; i++) {
            startOne();
        }
    }

    /** Returns the next item's result, or throws what loading it threw. */
    public R next() {
        try {
            return loading.remove().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("reading was interrupted");
        } finally {
            startOne();
        }
    }

    @Override
    public void close() {
        loading.forEach(unwanted -> unwanted.cancel(true));
    }

    private void startOne() {
        if (items.hasNext()) {
            T item = items.next();
            loading.add(POOL.submit(() -> load.apply(item)));
        }
    }
}
