package dev.pgo.format.internal.codec;

import dev.pgo.format.model.Skipped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The {@code Skipped} message. */
public final class SkippedCodec {
    /** How many entries the writer puts in one frame. */
    public static final int PER_FRAME = 256;

    private static final int NAME = 1;
    private static final int REASON = 2;

    private SkippedCodec() {}

    public static byte[] encode(List<Skipped> entries) throws IOException {
        List<String> names = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        for (Skipped entry : entries) {
            names.add(entry.name());
            reasons.add(entry.reason());
        }
        MessageOutput out = new MessageOutput();
        out.strings(NAME, names);
        out.strings(REASON, reasons);
        return out.toBytes();
    }

    public static List<Skipped> decode(MessageInput in) {
        List<String> names = in.strings(NAME);
        List<String> reasons = in.strings(REASON);
        if (names.size() != reasons.size()) {
            throw new IllegalArgumentException("skipped methods and their reasons differ in number");
        }
        List<Skipped> entries = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            entries.add(new Skipped(names.get(i), reasons.get(i)));
        }
        return entries;
    }
}
