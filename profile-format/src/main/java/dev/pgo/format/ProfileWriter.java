package dev.pgo.format;

import dev.pgo.format.internal.codec.CountsCodec;
import dev.pgo.format.internal.codec.FrameOutput;
import dev.pgo.format.internal.codec.Frames;
import dev.pgo.format.internal.codec.HeaderCodec;
import dev.pgo.format.internal.codec.ShapeEncoder;
import dev.pgo.format.internal.codec.SkippedCodec;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Writes {@code .prof} files. Equal profiles give equal bytes. */
public final class ProfileWriter {
    /** The major version of the format that is written. */
    public static final int FORMAT_VERSION = Frames.MAJOR;

    /** The name and version of this release, for a header's producer. */
    public static final String PRODUCER = "pgo 2.0.0";

    private ProfileWriter() {}

    /**
     * Writes a file aside and renames it.
     *
     * @throws dev.pgo.format.support.ProfileException if it cannot be written; the old file is then untouched
     */
    public static void write(Profile profile, Path file) {
        // Not a lambda: linking one would add to the exit of every JVM that the agent is in.
        OutputFile.write(file, new OutputFile.Content() {
            @Override
            public void writeTo(OutputStream out) throws IOException {
                write(profile, out);
            }
        });
    }

    /** Writes to a stream, and leaves it open. */
    public static void write(Profile profile, OutputStream out) throws IOException {
        FrameOutput frames = new FrameOutput(out);
        frames.write(Frames.HEADER, HeaderCodec.encode(profile.header()));
        for (Chunk chunk : profile.canonicalChunks()) {
            frames.write(Frames.SHAPES, ShapeEncoder.encode(chunk.shapes()));
            for (Chunk.Layer layer : chunk.layers()) {
                frames.write(Frames.COUNTS, CountsCodec.encode(layer));
            }
        }
        List<Skipped> skipped = profile.skipped();
        for (int i = 0; i < skipped.size(); i += SkippedCodec.PER_FRAME) {
            int end = Math.min(skipped.size(), i + SkippedCodec.PER_FRAME);
            frames.write(Frames.SKIPPED, SkippedCodec.encode(skipped.subList(i, end)));
        }
        frames.end();
    }
}
