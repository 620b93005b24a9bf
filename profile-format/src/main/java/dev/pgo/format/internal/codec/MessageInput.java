package dev.pgo.format.internal.codec;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of one Protocol Buffers message, by number. Fields that nobody asks for are ignored. */
public final class MessageInput {
    private final byte[] bytes;
    private final List<ColumnInput> columns = new ArrayList<>();
    // Per field occurrence: its tag, and its value or its start and length in the high and low half.
    private int[] tags = new int[32];
    private long[] values = new long[32];
    private int size;

    MessageInput(byte[] bytes, int length) throws IOException {
        this(bytes, 0, length);
    }

    private MessageInput(byte[] bytes, int start, int length) throws IOException {
        this.bytes = bytes;
        CodedInputStream in = CodedInputStream.newInstance(bytes, start, length);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (size == tags.length) {
                tags = Arrays.copyOf(tags, 2 * size);
                values = Arrays.copyOf(values, 2 * size);
            }
            tags[size] = tag;
            values[size++] = switch (WireFormat.getTagWireType(tag)) {
                case WireFormat.WIRETYPE_VARINT -> in.readRawVarint64();
                case WireFormat.WIRETYPE_FIXED64 -> in.readRawLittleEndian64();
                case WireFormat.WIRETYPE_FIXED32 -> in.readRawLittleEndian32();
                case WireFormat.WIRETYPE_LENGTH_DELIMITED -> {
                    int bodyLength = in.readRawVarint32();
                    long bodyStart = (long) start + in.getTotalBytesRead();
                    in.skipRawBytes(bodyLength);
                    yield bodyStart << 32 | bodyLength;
                }
                default -> throw new IllegalArgumentException("a field has an unknown wire type");
            };
        }
    }

    boolean hasNumber(int field) {
        return number(field, 0) == number(field, 1);
    }

    long number(int field, long absent) {
        for (int i = size - 1; i >= 0; i--) {
            if (tags[i] >>> 3 == field && !isBody(i, field)) {
                return values[i];
            }
        }
        return absent;
    }

    String string(int field) {
        List<String> all = strings(field);
        return all.isEmpty() ? "" : all.get(all.size() - 1);
    }

    List<String> strings(int field) {
        List<String> strings = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            if (isBody(i, field)) {
                strings.add(new String(bytes, start(i), (int) values[i], StandardCharsets.UTF_8));
            }
        }
        return strings;
    }

    List<MessageInput> messages(int field) throws IOException {
        List<MessageInput> messages = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            if (isBody(i, field)) {
                messages.add(new MessageInput(bytes, start(i), (int) values[i]));
            }
        }
        return messages;
    }

    /** Returns a cursor over a packed field, which the format requires to come in one piece. */
    ColumnInput column(int field) {
        ColumnInput column = null;
        for (int i = 0; i < size; i++) {
            if (tags[i] >>> 3 == field) {
                if (column != null || !isBody(i, field)) {
                    throw new IllegalArgumentException("a column is not packed in one piece");
                }
                column = new ColumnInput(bytes, start(i), start(i) + (int) values[i]);
                columns.add(column);
            }
        }
        return column == null ? new ColumnInput(bytes, 0, 0) : column;
    }

    /** Checks that every column that was asked for has been read to its end. */
    void checkColumnsDrained() {
        for (ColumnInput column : columns) {
            if (column.remaining() > 0) {
                throw new IllegalArgumentException("a column has too many values");
            }
        }
    }

    private boolean isBody(int index, int field) {
        return tags[index] == (field << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED);
    }

    private int start(int index) {
        return (int) (values[index] >>> 32);
    }
}
