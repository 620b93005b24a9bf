package dev.pgo.benchmarks.workloads;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** Compresses and expands a megabyte of text whose words have skewed frequencies. */
final class XzRoundTrip implements Workload {
    private final byte[] text;

    XzRoundTrip() {
        Random random = new Random(1);
        StringBuilder words = new StringBuilder();
        while (words.length() < 1 << 20) {
            long word = (long) Math.pow(5000, random.nextDouble());
            words.append(Long.toString(word * 2_654_435_761L % 60_466_176, 36)).append(word % 11 == 0 ? ".\n" : " ");
        }
        text = words.toString().getBytes(StandardCharsets.US_ASCII);
    }

    @Override
    public long iterate() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        LZMA2Options options = new LZMA2Options(6);
        options.setDictSize(1 << 20);
        try (OutputStream out = new XZOutputStream(packed, options)) {
            out.write(text);
        }
        try (InputStream in = new XZInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return in.readAllBytes().length + (long) packed.size();
        }
    }
}
