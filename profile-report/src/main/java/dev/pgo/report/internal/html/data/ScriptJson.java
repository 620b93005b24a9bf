package dev.pgo.report.internal.html.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** JSON that is safe inside a {@code script} element: it is ASCII, and has no {@code <} that could end the element. */
public final class ScriptJson {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final String text;

    private ScriptJson(String text) {
        this.text = text;
    }

    /** Writes maps, lists, arrays of doubles, strings, numbers, booleans and other JSON. NaN is written as null. */
    static ScriptJson of(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // In JSON the character can only occur inside a string, where its escape means the same.
        return new ScriptJson(text.toString().replace("<", "\\u003c"));
    }

    /** Returns the JSON. */
    public String text() {
        return text;
    }

    int bytes() {
        return text.length();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : new TreeMap<>(map).entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof double[] numbers) {
            json.writeStartArray();
            for (double number : numbers) {
                writeBriefly(json, number);
            }
            json.writeEndArray();
        } else if (value instanceof ScriptJson other) {
            json.writeRawValue(other.text);
        } else if (value instanceof String string) {
            json.writeString(PageText.of(string));
        } else if (value instanceof Double number && number.isNaN()) {
            json.writeNull();
        } else {
            json.writeObject(value);
        }
    }

    /** Writes a count whole and a share to seven digits, since these make up most of a page. */
    private static void writeBriefly(JsonGenerator json, double number) throws IOException {
        if (Double.isNaN(number)) {
            json.writeNull();
        } else if (number == Math.rint(number) && number < Long.MAX_VALUE) {
            json.writeNumber((long) number);
        } else {
            json.writeNumber((float) number);
        }
    }
}
