package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.io.TempDir;

/** Reads inputs through real files. Their names have no ending, so that only content tells the format. */
abstract class Fixtures {
    static final String PROFTEXT = resource("parser.proftext");
    static final String IPROF = resource("shop.iprof");

    @TempDir
    Path folder;

    static Profile read(Path file) {
        return new ProfileInputs().resolve(file.toString()).get(0).read();
    }

    Profile read(byte[] content) {
        return read(save("input", content));
    }

    Profile read(String content) {
        return read(content.getBytes(UTF_8));
    }

    AbstractThrowableAssert<?, ?> assertRefused(byte[] content) {
        return assertThatThrownBy(() -> read(content))
                .isInstanceOf(ProfileException.class)
                .hasMessageStartingWith(folder.resolve("input") + ": ");
    }

    AbstractThrowableAssert<?, ?> assertRefused(String content) {
        return assertRefused(content.getBytes(UTF_8));
    }

    Path save(String name, byte[] content) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            // Some file systems flush a file that is overwritten, which is slow.
            Files.deleteIfExists(file);
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path save(String name, String content) {
        return save(name, content.getBytes(UTF_8));
    }

    static MethodProfile method(Profile profile, String name) {
        return profile.methods().stream()
                .filter(method -> method.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not among " + names(profile)));
    }

    static List<String> names(Profile profile) {
        return profile.methods().stream().map(MethodProfile::name).toList();
    }

    /** Returns the edges' counts by "FROM>TO", in offsets. */
    static Map<String, Long> edges(MethodProfile method) {
        Map<String, Long> edges = new LinkedHashMap<>();
        var blocks = method.shape().blocks();
        for (var edge : method.shape().edges()) {
            edges.put(
                    blocks.get(edge.from()).offset() + ">"
                            + blocks.get(edge.to()).offset(),
                    method.counts().edge(edges.size()));
        }
        return edges;
    }

    /** Returns each site as "KIND@OFFSET VALUE=COUNT... other=COUNT". */
    static List<String> sites(MethodProfile method) {
        List<String> sites = new ArrayList<>();
        for (var site : method.shape().sites()) {
            var histogram = method.counts().site(sites.size());
            StringBuilder text = new StringBuilder(site.kind().label() + "@" + site.offset());
            histogram.values().forEach(value -> text.append(" " + value.name() + "=" + value.count()));
            sites.add(text + (histogram.other() == 0 ? "" : " other=" + histogram.other()));
        }
        return sites;
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    static byte[] zip(byte[] content, String... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : entries) {
                ZipEntry entry = new ZipEntry(name);
                entry.setTimeLocal(LocalDateTime.of(2026, 3, 1, 0, 0));
                out.putNextEntry(entry);
                out.write(content);
            }
        }
        return bytes.toByteArray();
    }

    private static String resource(String name) {
        try (InputStream in = Fixtures.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
