package dev.pgo.merge.bisect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The judge's results so far, one line each. A search asks the same questions when it gets the same answers, so to
 * resume is to start again and answer from here.
 */
final class Journal {
    // The full stop shows that a line was written to its end.
    private static final Pattern LINE = Pattern.compile("(?m)^(\\S+) (NaN|-?\\d+\\.\\d+(?:E-?\\d+)?) \\.$");

    private final @Nullable Path file;
    private final Map<String, Queue<Double>> earlier = new HashMap<>();
    private String profiles = "";

    Journal(@Nullable Path file, Mixer mixer) {
        this.file = file;
        if (file == null) {
            return;
        }
        BitSet all = new BitSet();
        all.set(0, mixer.size());
        profiles = digest(mixer.mix(new BitSet()), mixer.mix(all));
        try {
            LINE.matcher(Files.exists(file) ? Files.readString(file, ISO_8859_1) : "")
                    .results()
                    .forEach(line -> earlier.computeIfAbsent(line.group(1), key -> new ArrayDeque<>())
                            .add(Double.parseDouble(line.group(2))));
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
        append("\n");
    }

    /** Returns whether an earlier search left another result for a mix. */
    boolean has(BitSet mix) {
        return !results(mix).isEmpty();
    }

    /** Takes that result. NaN stands for "cannot tell". */
    double recall(BitSet mix) {
        return results(mix).remove();
    }

    private Queue<Double> results(BitSet mix) {
        return earlier.getOrDefault(key(mix), new ArrayDeque<>());
    }

    void keep(BitSet mix, double result) {
        append(key(mix) + " " + result + " .\n");
    }

    /** Forgets all results, and deletes the file. */
    void clear() {
        earlier.clear();
        if (file != null) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw ProfileException.cannotWrite(file, e);
            }
        }
    }

    private void append(String text) {
        if (file != null) {
            try {
                Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw ProfileException.cannotWrite(file, e);
            }
        }
    }

    private String key(BitSet mix) {
        return profiles + UUID.nameUUIDFromBytes(mix.toByteArray());
    }

    /** A CRC would not do: each frame of a profile ends in its own, which cancels the frame out. */
    private static String digest(Profile good, Profile bad) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            ProfileWriter.write(good, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            ProfileWriter.write(bad, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest(), 0, 12) + "-";
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
