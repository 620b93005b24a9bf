package dev.pgo.format.internal.tests;

import com.google.protobuf.CodedOutputStream;
import dev.pgo.format.model.Facts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;

/**
 * Packs one JVM's runs as they end, in the form that {@link TestLog} describes. Only the latest batch is held
 * uncompressed, so a large suite takes little of its host's heap.
 */
public final class TestLogWriter {
    private static final int BATCH_BYTES = 1 << 18;

    private final String jvm;
    private final Map<String, String> batches = new HashMap<>();
    private final Map<String, String> testClasses = new HashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private final CodedOutputStream out = CodedOutputStream.newInstance(batch);

    /** Starts the log of a JVM, whose id no other JVM's may share. */
    public TestLogWriter(long jvm) {
        this.jvm = Long.toHexString(jvm);
    }

    /** Adds a run. */
    @SuppressWarnings("EnumOrdinal") // The file format fixes these ordinals.
    public synchronized void add(TestRun run) {
        try {
            out.writeStringNoTag(run.name());
            out.writeUInt32NoTag(run.arguments());
            out.writeUInt32NoTag(run.outcome().ordinal());
            out.writeBoolNoTag(run.threaded());
            out.writeUInt64NoTag(run.operations());
            for (TestRun.Cost cost : run.methods()) {
                Integer known = numbers.putIfAbsent(cost.method(), numbers.size() + 1);
                out.writeUInt32NoTag(known == null ? numbers.size() : known);
                if (known == null) {
                    out.writeStringNoTag(cost.method());
                }
                out.writeUInt64NoTag(cost.entries());
                out.writeUInt64NoTag(cost.work());
                out.writeUInt64NoTag(cost.bytes());
            }
            out.writeUInt32NoTag(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (batch.size() >= BATCH_BYTES) {
            endBatch();
        }
    }

    /** Records that a class was loaded from a folder or jar of tests. */
    public void addTestClass(String name) {
        synchronized (testClasses) {
            testClasses.put(name, "");
        }
    }

    /** Returns the facts with the log so far. It has at least one batch, which marks the profile as one of tests. */
    public synchronized Facts addTo(Facts facts) {
        endBatch();
        Map<String, String> classes;
        synchronized (testClasses) {
            classes = new HashMap<>(testClasses);
        }
        return facts.with(TestLog.RUNS, batches).with(TestLog.TEST_CLASSES, classes);
    }

    private void endBatch() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream deflating = new DeflaterOutputStream(packed)) {
            out.flush();
            batch.writeTo(deflating);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // With leading zeros, the keys sort in the order of the batches.
        String number = Integer.toString(1_000_000 + batches.size()).substring(1);
        batches.put(jvm + '/' + number, Base64.getEncoder().encodeToString(packed.toByteArray()));
        batch.reset();
    }
}
