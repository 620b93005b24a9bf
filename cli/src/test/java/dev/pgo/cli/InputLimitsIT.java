package dev.pgo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other toolchains' files that are past a limit are refused in a heap far smaller than they claim. */
class InputLimitsIT {
    private static final int MIB = 1 << 20;

    @TempDir
    Path folder;

    @Test
    void aZipBombIsRefusedWhateverSizeItDeclares() throws IOException {
        Path file = folder.resolve("input");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry("a.mibc.dll"));
            fill(out, "MZ", "\0", 64);
        }
        assertRefused("100 times its packed size");
        declareSize(file, 0xF000_0000);
        assertRefused("limit of 256 MiB");
        declareSize(file, 1000);
        assertRefused("not of the size that it declares");
    }

    @Test
    void aGzipBombIsRefused() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("input")))) {
            fill(out, "{", " ", 64);
        }
        assertRefused("100 times its packed size");
    }

    @Test
    void aHugeDeclaredLengthIsRefused() throws IOException {
        Files.writeString(folder.resolve("input"), ":ir\nf\n1\n2000000000\n1\n");
        assertRefused("line 4", "limit of 1,000,000");
    }

    @Test
    void anEndlessLineOrStringIsRefused() throws IOException {
        write(":ir\n", "f", 40);
        assertRefused("line 2", "limit of 1 MiB");
        write("{\"version\": \"", "1", 40);
        assertRefused("line 1", "longer than the limit");
    }

    @Test
    void anEndlessListIsRefused() throws IOException {
        write("{\"conditionalProfiles\": [{\"records\": [", "0,", 40);
        assertRefused("limit of 1,000,000");
    }

    @Test
    void endlessNestingIsRefused() throws IOException {
        write("{\"more\": ", "[", 1);
        assertRefused("line 1", "limit of 200 levels");
    }

    private void assertRefused(String... words) {
        new Pgo(folder).with("PGO_OPTS", "-Xmx32m").run("show", "input").refused(words);
    }

    private void write(String start, String filler, int mebibytes) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("input"))) {
            fill(out, start, filler, mebibytes);
        }
    }

    private static void fill(OutputStream out, String start, String filler, int mebibytes) throws IOException {
        out.write(start.getBytes(UTF_8));
        byte[] block = filler.repeat(MIB / filler.length()).getBytes(UTF_8);
        for (int i = 0; i < mebibytes; i++) {
            out.write(block);
        }
    }

    /** Patches the first entry of the central directory, whose offset is the end record's last 4-byte field. */
    private static void declareSize(Path zip, int size) throws IOException {
        byte[] bytes = Files.readAllBytes(zip);
        ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        fields.putInt(fields.getInt(bytes.length - 6) + 24, size);
        Files.write(zip, bytes);
    }
}
