package dev.pgo.format;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.pgo.format.internal.codec.CountsCodec;
import dev.pgo.format.internal.codec.FrameInput;
import dev.pgo.format.internal.codec.Frames;
import dev.pgo.format.internal.codec.HeaderCodec;
import dev.pgo.format.internal.codec.ShapeCache;
import dev.pgo.format.internal.codec.SkippedCodec;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.support.ProfileException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads {@code .prof} files. A file that is missing, cut, damaged, foreign or of a newer major version raises a {@link
 * ProfileException}; it never reads as a smaller profile.
 *
 * <p>Use one reader for many files: profiles of one build then share their shapes, which saves most of the time and
 * memory. A reader is safe for several threads.
 */
public final class ProfileReader {
    private final ShapeCache shapeCache = new ShapeCache();

    /** Makes a reader with no shapes remembered. */
    public ProfileReader() {}

    /** Returns whether a file that starts with these bytes claims to be a {@code .prof}. */
    public static boolean recognises(byte[] head) {
        return Frames.startsLikeMagic(head, head.length);
    }

    /** Reads and checks a whole file. */
    public Profile read(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    /** Reads and checks a whole stream, which messages call by the given name, and leaves it open. */
    public Profile read(String name, InputStream in) throws IOException {
        FrameInput frames = new FrameInput(name, in);
        Header header = header(frames);
        try {
            return body(frames, header);
        } catch (IllegalArgumentException | InvalidProtocolBufferException e) {
            throw malformed(frames, e);
        }
    }

    /** Reads and checks a file's header alone. */
    public Header readHeader(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return header(new FrameInput(file.toString(), in));
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    /** Returns a source that reads the file through this reader. */
    public ProfileSource source(Path file) {
        return new ProfileSource() {
            @Override
            public String name() {
                return file.toString();
            }

            @Override
            public Header header() {
                return readHeader(file);
            }

            @Override
            public Profile read() {
                return ProfileReader.this.read(file);
            }
        };
    }

    private static Header header(FrameInput frames) throws IOException {
        try {
            expect(frames, Frames.HEADER);
            return HeaderCodec.decode(frames.message());
        } catch (IllegalArgumentException | InvalidProtocolBufferException e) {
            throw malformed(frames, e);
        }
    }

    private Profile body(FrameInput frames, Header header) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        List<Skipped> skipped = new ArrayList<>();
        MethodShape last = null;
        long unknownSites = 0;
        for (int kind = nextKnown(frames); kind != Frames.END; kind = nextKnown(frames)) {
            if (kind == Frames.SKIPPED) {
                skipped.addAll(SkippedCodec.decode(frames.message()));
                continue;
            }
            if (kind != Frames.SHAPES) {
                throw frames.damaged("a frame is out of place");
            }
            ShapeCache.Entry entry = shapeCache.decode(frames);
            List<MethodShape> shapes = entry.shapes();
            if (last != null && last.compareTo(shapes.get(0)) >= 0) {
                throw frames.damaged("methods are out of order");
            }
            last = shapes.get(shapes.size() - 1);
            List<Chunk.Layer> layers = new ArrayList<>();
            for (int i = 0; i < header.layerCount(); i++) {
                expect(frames, Frames.COUNTS);
                layers.add(CountsCodec.decode(frames.message(), entry));
            }
            chunks.add(entry.withLayers(layers));
            unknownSites += entry.unknownSiteCount();
        }
        List<String> notes = new ArrayList<>(header.notes());
        if (unknownSites > 0) {
            notes.add("Sites of a kind that only a later release of pgo knows were passed over: " + unknownSites + ".");
        }
        return Profile.ofChunks(header.toBuilder().notes(notes).build(), chunks, skipped);
    }

    private static void expect(FrameInput frames, int kind) throws IOException {
        if (nextKnown(frames) != kind) {
            throw frames.damaged("a frame is out of place");
        }
    }

    /** Passes over the kinds of frame that a newer minor version may add. */
    private static int nextKnown(FrameInput frames) throws IOException {
        int kind;
        do {
            kind = frames.next();
        } while (kind > Frames.SKIPPED && kind != Frames.END);
        return kind;
    }

    private static ProfileException malformed(FrameInput frames, Exception cause) {
        return frames.damaged(
                cause instanceof IllegalArgumentException
                        ? String.valueOf(cause.getMessage())
                        : "a message is malformed");
    }
}
