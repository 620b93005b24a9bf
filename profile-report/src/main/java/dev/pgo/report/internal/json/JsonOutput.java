package dev.pgo.report.internal.json;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams one JSON object, with the kinds of value that reports have. */
final class JsonOutput {
    /** Writes the fields of the object that stands for one item. */
    @FunctionalInterface
    interface Fields<T> {
        void write(T item) throws IOException;
    }

    private final JsonGenerator json;

    /** Opens the object. Output is ASCII, so no name can act on a terminal that shows it. */
    JsonOutput(Writer out) throws IOException {
        json = new JsonFactoryBuilder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .highestNonEscapedChar(127)
                .build()
                .createGenerator(out)
                .setPrettyPrinter(new ShallowIndent());
        json.writeStartObject();
    }

    void finish() throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
        json.close();
    }

    void text(String name, @Nullable String value) throws IOException {
        json.writeStringField(name, value);
    }

    void time(String name, @Nullable Instant value) throws IOException {
        text(name, value == null ? null : value.toString());
    }

    void flag(String name, boolean value) throws IOException {
        json.writeBooleanField(name, value);
    }

    void integer(String name, long value) throws IOException {
        json.writeNumberField(name, value);
    }

    void count(String name, long unsigned) throws IOException {
        json.writeFieldName(name);
        json.writeNumber(Long.toUnsignedString(unsigned));
    }

    /** Writes a sum of counts as an integer, however large. */
    void sum(String name, double value) throws IOException {
        json.writeFieldName(name);
        json.writeNumber(new BigDecimal(value).setScale(0, RoundingMode.HALF_UP).toPlainString());
    }

    void number(String name, double value) throws IOException {
        json.writeNumberField(name, value);
    }

    /** Writes a mean of counts: as an integer if it is one. */
    void amount(String name, double value) throws IOException {
        if (value == Math.rint(value)) {
            sum(name, value);
        } else {
            number(name, value);
        }
    }

    void none(String name) throws IOException {
        json.writeNullField(name);
    }

    void texts(String name, List<String> values) throws IOException {
        json.writeArrayFieldStart(name);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }

    void numbers(String name, List<Double> values) throws IOException {
        json.writeArrayFieldStart(name);
        for (double value : values) {
            json.writeNumber(value);
        }
        json.writeEndArray();
    }

    /** Writes an object, or leaves the field out if there is no item. */
    <T> void object(String name, @Nullable T item, Fields<T> fields) throws IOException {
        if (item != null) {
            json.writeObjectFieldStart(name);
            fields.write(item);
            json.writeEndObject();
        }
    }

    <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    void place(String source, int line) throws IOException {
        text("source", source);
        integer("line", line);
    }
}
