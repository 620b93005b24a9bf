package dev.pgo.interop.internal.pprof;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A small protocol buffer message, without generated classes. Messages written one after another read as one. */
final class Message {
    private static final int BUFFER = 64;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CodedOutputStream fields = CodedOutputStream.newInstance(bytes, BUFFER);

    Message number(int field, long value) throws IOException {
        fields.writeInt64(field, value);
        return this;
    }

    Message string(int field, String value) throws IOException {
        fields.writeString(field, value);
        return this;
    }

    Message message(int field, Message value) throws IOException {
        value.fields.flush();
        fields.writeByteArray(field, value.bytes.toByteArray());
        return this;
    }

    void writeTo(OutputStream out) throws IOException {
        fields.flush();
        bytes.writeTo(out);
    }
}
