package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.plumbing.OutputFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a writer leaves when it is killed, and who may clear it. */
@Timeout(120)
class KilledWriterTest {
    @TempDir
    Path folder;

    /** Stops in the middle of a write. */
    static final class Writer {
        public static void main(String[] args) {
            OutputFile.writeNew(Path.of(args[0]), out -> {
                System.out.println("writing");
                out.write(System.in.read());
            });
        }
    }

    @Test
    void theNextWriteClearsADeadWritersFilesAndNotALiveOnes() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path wanted = folder.resolve("a");
        Process writer = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Writer.class.getName(), wanted.toString())
                .start();
        try {
            assertThat(writer.inputReader().readLine()).isEqualTo("writing");
            String[] hidden = folder.toFile().list();

            OutputFile.write(folder.resolve("b"), out -> out.write(1));

            assertThat(folder.toFile().list()).hasSize(3).contains(hidden);
            assertThat(OutputFile.writeNew(wanted, out -> out.write(1))).isFalse();
        } finally {
            writer.toHandle().destroyForcibly();
            writer.waitFor();
        }

        assertThat(OutputFile.writeNew(wanted, out -> out.write(1))).isTrue();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "b");
        assertThat(OutputFile.writeNew(wanted, out -> out.write(2))).isFalse();
    }

    @Test
    void aWriteInsideAnotherLeavesItAlone() {
        OutputFile.write(folder.resolve("outer"), out -> OutputFile.write(folder.resolve("inner"), in -> in.write(1)));

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("inner", "outer");
    }
}
