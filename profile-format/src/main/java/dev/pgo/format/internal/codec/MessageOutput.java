package dev.pgo.format.internal.codec;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/**
 * Builds one Protocol Buffers message. Like protoc's code it leaves default values out, so that equal content gives
 * equal bytes. Generated classes are avoided because they initialise {@code java.util.logging} in the agent's host.
 */
final class MessageOutput {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CodedOutputStream coded = CodedOutputStream.newInstance(bytes, 1024);

    CodedOutputStream coded() {
        return coded;
    }

    void number(int field, long value) throws IOException {
        if (value != 0) {
            coded.writeUInt64(field, value);
        }
    }

    void real(int field, double value) throws IOException {
        if (Double.doubleToRawLongBits(value) != 0) {
            coded.writeDouble(field, value);
        }
    }

    void string(int field, String value) throws IOException {
        if (!value.isEmpty()) {
            coded.writeByteArray(field, value.getBytes(StandardCharsets.UTF_8));
        }
    }

    void strings(int field, Collection<String> values) throws IOException {
        for (String value : values) {
            coded.writeByteArray(field, value.getBytes(StandardCharsets.UTF_8));
        }
    }

    void message(int field, MessageOutput nested) throws IOException {
        coded.writeByteArray(field, nested.toBytes());
    }

    /** Writes a packed column, or a bytes field that was built like one. */
    void column(int field, ColumnOutput column) throws IOException {
        if (column.size() > 0) {
            coded.writeByteArray(field, column.bytes(), 0, column.size());
        }
    }

    byte[] toBytes() throws IOException {
        coded.flush();
        return bytes.toByteArray();
    }
}
