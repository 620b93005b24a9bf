package dev.pgo.interop.internal.iprof;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.format.Dropped;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Writes a JVM or GraalVM profile as an {@code .iprof} whose contexts have one frame each. */
final class IprofWriter {
    // Version 1.1 adds only instanceof profiles, which we do not have.
    private static final String VERSION = "1.0.0";

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Item(String ctx, long[] records) {}

    private record Method(int id, String name, List<Integer> signature) {}

    private final Dropped dropped;
    private final Map<String, Integer> typeIds = new LinkedHashMap<>();
    private final List<Method> methods = new ArrayList<>();
    private final Map<Section, List<Item>> sections = new EnumMap<>(Section.class);

    private IprofWriter(Dropped dropped) {
        this.dropped = dropped;
        Signature.PRIMITIVES.forEach(this::typeId);
    }

    /** Writes the profile, and returns what it dropped. */
    static List<String> write(Profile profile, OutputStream out) throws IOException {
        IprofWriter writer = new IprofWriter(Dropped.withHeader(profile));
        boolean jvm = profile.header().toolchain().has(Toolchain.Trait.DESCRIBES_CLASS_FILES);
        writer.dropped.add(
                jvm
                        ? "block counts and source lines: the file holds entries, branches and receivers"
                        : "the compiler's numbering of each branch's targets: they are numbered by bci");
        Map<String, List<Counts>> byName = new LinkedHashMap<>();
        for (MethodProfile method : profile.methods()) {
            byName.computeIfAbsent(method.name(), unused -> new ArrayList<>()).add(method.counts());
        }
        // GraalVM schemas differ by which branches ran, so they add up. JVM schemas are different code.
        byName.forEach((name, variants) -> writer.add(name, jvm ? writer.hottest(variants) : variants));
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            writer.writeTo(json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET));
        }
        out.write('\n');
        return writer.dropped.phrases();
    }

    private List<Counts> hottest(List<Counts> variants) {
        dropped.tally(variants.size() - 1, "record", " of other builds: each method keeps its hottest schema");
        return List.of(Collections.max(variants, Comparator.comparingDouble(Counts::total)));
    }

    private void add(String name, List<Counts> variants) {
        MethodRecords records = new MethodRecords(variants, dropped);
        Optional<Signature> signature = Signature.parse(name);
        if (records.isEmpty() || signature.isEmpty()) {
            dropped.tally(1, "method", records.isEmpty() ? " that never ran" : " without a JVM descriptor");
            return;
        }
        List<Integer> types = signature.get().types().stream().map(this::typeId).toList();
        methods.add(new Method(methods.size() + 1, signature.get().name(), types));
        if (records.entries != 0) {
            addItem(Section.CALL_COUNTS, 0, LongStream.of(dropped.signed(records.entries)));
        }
        records.branches.forEach((bci, targets) -> {
            LongStream.Builder triples = LongStream.builder();
            int index = 0;
            for (Map.Entry<Integer, Long> target : targets.entrySet()) {
                triples.add(target.getKey()).add(index++).add(dropped.signed(target.getValue()));
            }
            addItem(Section.CONDITIONALS, bci, triples.build());
        });
        records.receivers.forEach((bci, histogram) -> {
            LongStream.Builder pairs = LongStream.builder();
            for (Histogram.Value value : histogram.values()) {
                pairs.add(typeId(Signature.className(value.name()))).add(dropped.signed(value.count()));
            }
            addItem(Section.VIRTUAL_INVOKES, bci, pairs.build());
        });
    }

    /** Adds an item of the latest method. Methods are numbered from 1, since 0:0 is the format's dummy context. */
    private void addItem(Section section, int bci, LongStream records) {
        sections.computeIfAbsent(section, unused -> new ArrayList<>())
                .add(new Item(methods.size() + ":" + bci, records.toArray()));
    }

    private int typeId(String type) {
        return typeIds.computeIfAbsent(type, unused -> typeIds.size());
    }

    private void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("version", VERSION);
        json.writeArrayFieldStart("types");
        for (Map.Entry<String, Integer> type : typeIds.entrySet()) {
            startNamed(json, type.getValue(), type.getKey());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("methods");
        for (Method method : methods) {
            startNamed(json, method.id, method.name);
            endWith(
                    json,
                    "signature",
                    method.signature.stream().mapToLong(id -> id).toArray());
        }
        json.writeEndArray();
        for (Section section : List.of(Section.CALL_COUNTS, Section.CONDITIONALS, Section.VIRTUAL_INVOKES)) {
            json.writeArrayFieldStart(section.field);
            for (Item item : sections.getOrDefault(section, List.of())) {
                json.writeStartObject();
                json.writeStringField("ctx", item.ctx);
                endWith(json, "records", item.records);
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private static void startNamed(JsonGenerator json, int id, String name) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", id);
        json.writeStringField("name", name);
    }

    private static void endWith(JsonGenerator json, String field, long[] numbers) throws IOException {
        json.writeFieldName(field);
        json.writeArray(numbers, 0, numbers.length);
        json.writeEndObject();
    }
}
