package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import java.lang.ref.SoftReference;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** All of a run's profile but its counts. The runs of one build share it, so that adding them is adding arrays. */
final class RunLayout {
    /** The table of the objects whose functions the linker all took from elsewhere. GCC still wants their files. */
    static final String EMPTY_OBJECTS = "gcc.empty-objects";

    /** Remembers layouts for as long as memory allows. */
    static final class Cache {
        private record Key(List<Checks.OfObject> files, IntBuffer functions) {}

        private SoftReference<Map<Key, RunLayout>> known = new SoftReference<>(null);

        /** Returns the layout of a run's files, and of the objects in them. */
        RunLayout of(List<Checks.OfObject> files, List<Gcda> objects) {
            IntStream.Builder key = IntStream.builder();
            for (Gcda object : objects) {
                key.add(object.functions().size());
                for (Gcda.Function function : object.functions()) {
                    key.add(function.ident()).add(function.lineChecksum()).add(function.graphChecksum());
                    key.add(function.counters().size());
                    function.counters()
                            .forEach((kind, counters) -> key.add(kind.number)
                                    .add(
                                            kind.rule == CounterKind.Rule.TOP
                                                    ? TopValues.count(counters, object.version())
                                                    : counters.length));
                }
            }
            return of(new Key(files, IntBuffer.wrap(key.build().toArray())), objects);
        }

        private synchronized RunLayout of(Key key, List<Gcda> objects) {
            Map<Key, RunLayout> layouts = known.get();
            if (layouts == null) {
                layouts = new HashMap<>();
                known = new SoftReference<>(layouts);
            }
            return layouts.computeIfAbsent(key, unused -> new RunLayout(key.files, objects));
        }
    }

    /** A record, and where a run has its function. */
    private record Slot(MethodShape shape, int object, int function) {}

    final Facts facts;
    private final Map<Integer, String> callees = new HashMap<>();
    // Both are in the order of a profile's records.
    private final List<Slot> slots = new ArrayList<>();
    private final List<Chunk> chunks = new ArrayList<>();

    private RunLayout(List<Checks.OfObject> files, List<Gcda> objects) {
        Map<String, String> checked = new HashMap<>();
        Map<String, String> empty = new HashMap<>();
        for (int i = 0; i < objects.size(); i++) {
            String object = Names.objectAt(files.get(i).path());
            List<Gcda.Function> functions = objects.get(i).functions();
            checked.put(object, files.get(i).toString());
            if (functions.isEmpty()) {
                empty.put(object, "");
            }
            for (int j = 0; j < functions.size(); j++) {
                Gcda.Function function = functions.get(j);
                String name = Names.of(object, function.ident());
                MethodShape shape = Records.shape(name, function, files.get(i).version());
                slots.add(new Slot(shape, i, j));
                callees.putIfAbsent(function.ident(), name);
                checked.put(name, new Checks.OfFunction(shape.schema(), function.lineChecksum()).toString());
            }
        }
        slots.sort(Comparator.comparing(Slot::shape));
        Chunk.cut(slots.stream().map(Slot::shape).toList()).forEach(cut -> chunks.add(new Chunk(cut, List.of())));
        facts = new Facts(Map.of(Facts.CHECKED, checked, EMPTY_OBJECTS, empty, Facts.NUMBERED, Map.of("by", "ident")));
    }

    /** Returns the records of a run that has this layout. */
    List<Chunk> filledWith(List<Gcda> objects) {
        Iterator<Slot> next = slots.iterator();
        List<Chunk> filled = new ArrayList<>();
        for (Chunk chunk : chunks) {
            long[] values = new long
                    [chunk.shapes().stream().mapToInt(MethodShape::valueCount).sum()];
            List<Histogram> sites = new ArrayList<>();
            int at = 0;
            for (MethodShape shape : chunk.shapes()) {
                Slot slot = next.next();
                Gcda object = objects.get(slot.object);
                Gcda.Function function = object.functions().get(slot.function);
                System.arraycopy(function.of(CounterKind.ARCS), 0, values, at, shape.valueCount());
                at += shape.valueCount();
                Collections.addAll(sites, Records.sites(shape, function, object, this::callee));
            }
            filled.add(chunk.withLayers(List.of(new Chunk.Layer(values, sites.toArray(Histogram[]::new)))));
        }
        return filled;
    }

    private String callee(int ident) {
        return callees.getOrDefault(ident, Integer.toUnsignedString(ident));
    }
}
