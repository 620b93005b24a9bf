package dev.pgo.report.internal.html.data;

import dev.pgo.report.internal.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** JSON that is safe inside a {@code script} element: it is ASCII, and has no {@code <} that could end the element. */
public final class ScriptJson {
    private final String text;

    private ScriptJson(String text) {
        this.text = text;
    }

    /** Writes what {@link Json} does, and also other JSON. */
    static ScriptJson of(Object value) {
        StringWriter text = new StringWriter();
        try {
            new Brief(text).write(value);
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

    /** Writes text as a page shows it, and fractions to seven digits, since these make up most of a page. */
    private static final class Brief extends Json {
        Brief(Writer writer) throws IOException {
            super(writer);
        }

        void write(Object value) throws IOException {
            value(value);
            out.close();
        }

        @Override
        protected void value(@Nullable Object value) throws IOException {
            if (value instanceof ScriptJson other) {
                out.writeRawValue(other.text);
            } else if (value instanceof String string) {
                super.value(PageText.of(string));

            } else if (value instanceof Double number && Double.isFinite(number) && number != Math.rint(number)) {
                out.writeNumber(number.floatValue());
            } else {
                super.value(value);
            }
        }
    }
}
