package dev.pgo.interop.internal.iprof;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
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
    record Item(String ctx, long[] records) {}

    record Type(int id, String name) {}

    record Method(int id, String name, List<Integer> signature) {}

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
        new ObjectMapper().disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).writeValue(out, writer.content());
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

    /** Returns the file's fields, which Jackson writes as it does records. */
    private Map<String, Object> content() {
        Map<String, Object> content = new LinkedHashMap<>();
        content.put("version", VERSION);
        content.put(
                "types",
                typeIds.keySet().stream()
                        .map(type -> new Type(typeId(type), type))
                        .toList());
        content.put("methods", methods);
        for (Section section : List.of(Section.CALL_COUNTS, Section.CONDITIONALS, Section.VIRTUAL_INVOKES)) {
            content.put(section.field, sections.getOrDefault(section, List.of()));
        }
        return content;
    }
}
