package dev.pgo.format.internal.tests;

import com.google.protobuf.CodedInputStream;
import dev.pgo.format.model.Header;
import dev.pgo.format.support.ProfileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;

/**
 * The runs of tests that a profile holds. They are stored in the header's facts, under keys that name their JVM, so any
 * sum of profiles keeps every run apart and unscaled. {@code docs/format.md} gives the layout.
 *
 * @param jvms the runs of each JVM, in the order in which they ended
 * @param testClasses the classes that were loaded from a folder or jar of tests
 */
public record TestLog(List<List<TestRun>> jvms, Set<String> testClasses) {
    static final String RUNS = "tests";
    static final String TEST_CLASSES = "test-classes";

    private static final int MOST_BYTES = 1 << 30;

    /** Returns whether a profile was collected with {@code --tests}. */
    public static boolean isIn(Header header) {
        return !header.facts().table(RUNS).isEmpty();
    }

    /**
     * Reads a header's log. The costs of each run stay packed until they are iterated.
     *
     * @param name of the profile, for messages
     * @throws ProfileException if the log is damaged, or unpacks to over 1 GiB
     */
    public static TestLog of(String name, Header header) {
        Map<String, Jvm> jvms = new LinkedHashMap<>();
        int room = MOST_BYTES;
        for (Map.Entry<String, String> batch : header.facts().table(RUNS).entrySet()) {
            try (InputStream in = new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(batch.getValue())))) {
                byte[] bytes = in.readNBytes(room);
                room -= bytes.length;
                if (room == 0) {
                    throw new ProfileException(
                            name + ": its records of tests take over 1 GiB",
                            "Compare fewer runs at a time, or collect with --include.");
                }
                String jvm = batch.getKey().substring(0, batch.getKey().indexOf('/'));
                jvms.computeIfAbsent(jvm, key -> new Jvm()).read(bytes);
            } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new ProfileException(name + ": its records of tests are damaged", "Collect it again.", e);
            }
        }
        return new TestLog(
                jvms.values().stream().map(jvm -> jvm.runs).toList(),
                header.facts().table(TEST_CLASSES).keySet());
    }

    /** Reads one JVM's batches in order, since only the first use of a method spells its name. */
    private static final class Jvm {
        final List<TestRun> runs = new ArrayList<>();
        private final List<String> methods = new ArrayList<>();

        @SuppressWarnings("EnumOrdinal") // The file format fixes these ordinals.
        void read(byte[] batch) throws IOException {
            CodedInputStream in = CodedInputStream.newInstance(batch);
            while (!in.isAtEnd()) {
                String name = in.readString();
                int arguments = in.readUInt32();
                TestRun.Outcome outcome = TestRun.Outcome.values()[in.readUInt32()];
                boolean threaded = in.readBool();
                long operations = in.readUInt64();
                int start = in.getTotalBytesRead();
                int known = methods.size();
                costs(in, known);
                runs.add(new TestRun(name, arguments, outcome, threaded, operations, () -> {
                    try {
                        return costs(CodedInputStream.newInstance(batch, start, batch.length - start), known)
                                .iterator();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }));
            }
        }

        /** Reads one run's costs, given how many methods had been named before it. */
        private List<TestRun.Cost> costs(CodedInputStream in, int known) throws IOException {
            List<TestRun.Cost> costs = new ArrayList<>();
            for (int number = in.readUInt32(); number != 0; number = in.readUInt32()) {
                if (number > known) {
                    String method = in.readString();
                    if (number > methods.size()) {
                        methods.add(method);
                    }
                }
                costs.add(new TestRun.Cost(methods.get(number - 1), in.readUInt64(), in.readUInt64(), in.readUInt64()));
            }
            return costs;
        }
    }
}
