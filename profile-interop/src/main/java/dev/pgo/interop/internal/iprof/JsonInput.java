package dev.pgo.interop.internal.iprof;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.Text;
import java.io.IOException;
import java.io.Reader;
import java.util.stream.LongStream;

/** A stream of JSON whose refusals give the line and column. Each method starts before the value that it reads. */
final class JsonInput {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.DEPTH)
                    .maxStringLength(Limits.TEXT_LENGTH)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final String name;
    private final JsonParser parser;

    /** Where an item of a list starts. It is kept for faults that show only at the end of the file. */
    record Place(int line, int column, String list, int index) {}

    JsonInput(String name, Reader in) throws IOException {
        this.name = name;
        this.parser = FACTORY.createParser(in);
    }

    void beginObject() throws IOException {
        expect(parser.nextToken() == JsonToken.START_OBJECT, "an object");
    }

    /** Moves to an object's next field and returns true, or to its end. */
    boolean nextField() throws IOException {
        return parser.nextToken() == JsonToken.FIELD_NAME;
    }

    String field() throws IOException {
        return parser.currentName();
    }

    void beginList() throws IOException {
        expect(parser.nextToken() == JsonToken.START_ARRAY, "a list");
    }

    /** Moves into a list's next object and returns true, or to its end. */
    boolean nextObject() throws IOException {
        JsonToken token = parser.nextToken();
        expect(token == JsonToken.START_OBJECT || token == JsonToken.END_ARRAY, "an object");
        return token == JsonToken.START_OBJECT;
    }

    String string() throws IOException {
        expect(parser.nextToken() == JsonToken.VALUE_STRING, "a string");
        return parser.getText();
    }

    long number() throws IOException {
        parser.nextToken();
        return currentNumber();
    }

    long[] numbers() throws IOException {
        beginList();
        LongStream.Builder numbers = LongStream.builder();
        for (int size = 0; parser.nextToken() != JsonToken.END_ARRAY; size++) {
            if (size == Limits.ITEMS) {
                throw fault("a list of numbers is longer than the limit of 1,000,000");
            }
            numbers.add(currentNumber());
        }
        return numbers.build().toArray();
    }

    void skip() throws IOException {
        parser.nextToken();
        parser.skipChildren();
    }

    /** Checks that nothing follows, and returns the number of characters read. */
    long end() throws IOException {
        expect(parser.nextToken() == null, "the end of the file");
        return parser.currentLocation().getCharOffset();
    }

    Place place(String list, int index) {
        JsonLocation at = parser.currentTokenLocation();
        return new Place(at.getLineNr(), at.getColumnNr(), list, index);
    }

    ProfileException fault(Place place, String cause) {
        return fault(place.line, place.column, place.list + "[" + place.index + "]: " + cause);
    }

    ProfileException fault(String cause) {
        JsonLocation at = parser.currentLocation();
        return fault(at.getLineNr(), at.getColumnNr(), cause);
    }

    /** Puts one of Jackson's complaints into the user's words. */
    ProfileException fault(JsonProcessingException e) {
        String message = e.getOriginalMessage();
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return fault("the file is cut short: it ends inside the JSON");
        }
        if (e instanceof StreamConstraintsException) {
            return fault(
                    parser.getParsingContext().getNestingDepth() > Limits.DEPTH
                            ? "the JSON nests deeper than the limit of 200 levels"
                            : "a string or number is longer than the limit");
        }
        // What follows the cause speaks of Jackson's own settings.
        return fault("the JSON is malformed: " + message.replaceFirst("(?s)(: | \\(for ).*", ""));
    }

    private ProfileException fault(int line, int column, String cause) {
        return new ProfileException(
                name + ": line " + line + ", column " + column + ": " + cause,
                "Give a whole .iprof, as an image built with --pgo-instrument writes it.");
    }

    private long currentNumber() throws IOException {
        expect(
                parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER,
                "a whole number below 2^63");
        return parser.getLongValue();
    }

    private void expect(boolean condition, String what) throws IOException {
        if (!condition) {
            throw fault("expected " + what + ", but found " + Text.quote(String.valueOf(parser.getText())));
        }
    }
}
