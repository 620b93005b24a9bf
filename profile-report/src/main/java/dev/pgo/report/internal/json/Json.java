package dev.pgo.report.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.pgo.format.model.Place;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as JSON, one field for each component. jackson-databind would do the same, but it takes longer to start
 * than a small diff takes to run.
 *
 * <ul>
 *   <li>An empty {@link Optional} leaves its field out. Null, NaN and the infinities are written as {@code null}.
 *   <li>A {@code long} is an unsigned count. A whole {@code double} is written as an integer, however large.
 *   <li>An enum is its name in camel case, and an {@link Instant} or a {@link LocalDate} is its ISO text.
 *       A {@link Place} is text too.
 *   <li>A trailing underscore is dropped from a name, which lets {@code new_} stand for {@code new}.
 * </ul>
 */
public class Json {
    /** A record whose fields go straight into the object that holds it. */
    public interface Inline {}

    /** A record that is written as an array of its values, where there are too many to repeat their names. */
    public interface Row {}

    /** A component that brings the name of its field. */
    record Named(String name, Object value) {}

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .highestNonEscapedChar(127)
            .build();

    /** It is read from its field, since calling an accessor often makes the JDK generate a class for it. */
    private record Component(SerializedString name, Field field) {}

    private static final ClassValue<List<Component>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> type) {
            List<Component> components = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                String name = component.getName();
                try {
                    Field field = type.getDeclaredField(name);
                    field.setAccessible(true);
                    components.add(new Component(
                            new SerializedString(name.endsWith("_") ? name.substring(0, name.length() - 1) : name),
                            field));
                } catch (NoSuchFieldException e) {
                    throw new LinkageError(name, e);
                }
            }
            return components;
        }
    };

    protected final JsonGenerator out;

    /** Starts compact output. It is ASCII, so no name can act on a terminal that shows it. */
    protected Json(Writer writer) throws IOException {
        out = FACTORY.createGenerator(writer);
    }

    /** Writes a report, and leaves the writer open. */
    public static void write(Record report, Writer writer) throws IOException {
        Json json = new Json(writer);
        json.out.setPrettyPrinter(new ShallowIndent());
        json.value(report);
        json.out.writeRaw('\n');
        json.out.close();
    }

    /** Returns a list that converts each item only as it is written, so that a long report is never in memory twice. */
    public static <T, V> List<V> each(List<T> items, Function<T, V> view) {
        return new AbstractList<>() {
            @Override
            public V get(int index) {
                return view.apply(items.get(index));
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }

    /** Returns a sum of counts as the integer that the schemas ask for. */
    public static double whole(double sum) {
        return Math.rint(sum);
    }

    /** Writes any value. */
    protected void value(@Nullable Object value) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Integer number) {
            out.writeNumber(number);
        } else if (value instanceof Long count) {
            if (count >= 0) {
                out.writeNumber(count);
            } else {
                out.writeNumber(Long.toUnsignedString(count));
            }
        } else if (value instanceof Double number) {
            number(number);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Record row && value instanceof Row) {
            value(each(COMPONENTS.get(row.getClass()), component -> get(row, component)));
        } else if (value instanceof Record object) {
            out.writeStartObject();
            fields(object);
            out.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                value(item);
            }
            out.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                out.writeFieldName(text(entry.getKey()));
                value(entry.getValue());
            }
            out.writeEndObject();
        } else {
            out.writeString(text(value));
        }
    }

    private void fields(Record object) throws IOException {
        for (Component component : COMPONENTS.get(object.getClass())) {
            field(component.name(), get(object, component));
        }
    }

    private void field(SerializedString name, @Nullable Object value) throws IOException {
        if (value instanceof Optional<?> optional) {
            if (optional.isPresent()) {
                field(name, optional.get());
            }
        } else if (value instanceof Named named) {
            field(new SerializedString(named.name), named.value);
        } else if (value instanceof Record part && value instanceof Inline) {
            fields(part);
        } else {
            out.writeFieldName(name);
            value(value);
        }
    }

    private void number(double number) throws IOException {
        if (!Double.isFinite(number)) {
            out.writeNull();
        } else if (number == Math.rint(number)) {
            out.writeNumber(new BigDecimal(number).toPlainString());
        } else {
            out.writeNumber(number);
        }
    }

    /** Returns the name that a constant has in JSON: {@code ONLY_IN_A} is {@code onlyInA}. */
    public static String name(Enum<?> constant) {
        StringBuilder camel = new StringBuilder();
        for (String word : constant.name().split("_", -1)) {
            String lower = word.toLowerCase(Locale.ROOT);
            camel.append(camel.isEmpty() ? lower : word.charAt(0) + lower.substring(1));
        }
        return camel.toString();
    }

    private static String text(Object value) {
        if (value instanceof Enum<?> constant) {
            return name(constant);
        }
        if (value instanceof String
                || value instanceof Instant
                || value instanceof LocalDate
                || value instanceof Place) {
            return value.toString();
        }
        throw new IllegalArgumentException("JSON has no form for " + value.getClass());
    }

    private static Object get(Record object, Component component) {
        try {
            return component.field().get(object);
        } catch (IllegalAccessException e) {
            throw new LinkageError(component.name().getValue(), e);
        }
    }
}
