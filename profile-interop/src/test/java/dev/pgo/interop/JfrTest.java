package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Profile;
import dev.pgo.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the recording, {@code main} calls {@code hot} by a method reference, and {@code cool} through four {@code deep}s. */
class JfrTest extends Fixtures {
    private static final String MAIN = "Spin.main([Ljava/lang/String;)V";

    static byte[] recording() throws IOException {
        return recording("spin");
    }

    private static byte[] recording(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(JfrTest.class.getResourceAsStream(name + ".jfr.gz"))) {
            return in.readAllBytes();
        }
    }

    @Test
    void countsWhatTheJdksToolPrints() throws Exception {
        Path file = save("spin.jfr", recording());
        Path tool = Path.of(System.getProperty("java.home"), "bin", "jfr");
        String printed = Tools.run(folder, tool, "print", "--stack-depth", 1, "--events", "jdk.ExecutionSample", file);
        long hot = occurrences(printed, "Spin.hot(");
        long cool = occurrences(printed, "Spin.cool(");
        Profile profile = read(file);
        assertThat(profile.header().samples()).isEqualTo(occurrences(printed, "jdk.ExecutionSample"));
        assertThat(method(profile, "Spin.hot(J)J").counts().counter(0))
                .isPositive()
                .isEqualTo(hot);
        CallGraph graph = CallGraph.of(profile);
        assertThat(graph.callers("Spin.hot(J)J"))
                .as("the lambda's class is passed over")
                .extracting(edge -> edge.caller().name() + " " + edge.count())
                .containsExactly(MAIN + " " + hot);
        assertThat(graph.callees("Spin.deep(JI)J"))
                .as("recursion counts once")
                .extracting(CallEdge::count)
                .containsExactly(cool, cool);
    }

    @Test
    void readsGzipsAndEveryChunk() throws IOException {
        Profile once = read(recording());
        assertThat(read(gzip(recording()))).isEqualTo(once);
        assertThat(read(new Blob().add(recording()).add(recording()).toByteArray())
                        .total())
                .isEqualTo(2 * once.total());
    }

    @Test
    void theRecordingsOfTwoJvmsKeepTheirOwnMethodsWhenJoined() throws IOException {
        // Equal ids with other names behind them, as two JVMs of one release write.
        byte[] other =
                new String(recording(), ISO_8859_1).replace("Spin", "Whir").getBytes(ISO_8859_1);
        List<String> files =
                List.of(save("a", recording()).toString(), save("b", other).toString());
        Profile joined = read(new Blob().add(recording()).add(other).toByteArray());
        assertThat(names(joined)).contains("Spin.hot(J)J", "Whir.hot(J)J");
        assertThat(joined.methods())
                .isEqualTo(ProfileSum.of(new ProfileInputs().resolve(files)).methods());
    }

    /** The totals are what {@code jfr print} lists. The first file has wall-clock samples beside those of the CPU. */
    @ParameterizedTest
    @CsvSource({"async-profiler, 29, ''", "wall-clock, 420, wall/count", "cpu-time, 16, ''"})
    void readsOneKindOfSampleOfEachProfiler(String name, double samples, String dialect) throws IOException {
        Profile profile = read(recording(name));
        assertThat(profile.total()).isEqualTo(samples);
        assertThat(profile.header().dialect()).isEqualTo(dialect);
        assertThat(names(profile)).contains("Spin.hot()V");
    }

    @Test
    void refusesCutsAndARecordingThatIsStillWritten() throws IOException {
        byte[] whole = recording();
        for (int length : List.of(4, 67, 68, whole.length / 2, whole.length - 1)) {
            assertRefused(Arrays.copyOf(whole, length)).hasMessageContaining("byte 0: the recording is cut short");
        }
        whole[64] = 1;
        assertRefused(whole).hasMessageContaining("not finished");
    }

    private static long occurrences(String text, String word) {
        return Pattern.compile(word, Pattern.LITERAL).matcher(text).results().count();
    }
}
