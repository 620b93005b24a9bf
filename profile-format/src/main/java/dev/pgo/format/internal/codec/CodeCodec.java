package dev.pgo.format.internal.codec;

import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.MethodShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The {@code Code} message, which holds the code of those methods of a chunk that have any. */
@SuppressWarnings("EnumOrdinal") // The format defines the ordinals.
final class CodeCodec {
    private static final int GRAPHS = 1;
    private static final int COUNTER_COUNT = 2;
    private static final int UNCOUNTED_COUNT = 3;
    private static final int PROBES = 4;
    private static final int KIND_BITS = 3;
    private static final Probe.Kind[] KINDS = Probe.Kind.values();

    private CodeCodec() {}

    static MessageOutput encode(List<Code> codes) throws IOException {
        List<MethodShape> graphs = new ArrayList<>();
        ColumnOutput counters = new ColumnOutput();
        ColumnOutput uncounted = new ColumnOutput();
        ColumnOutput probes = new ColumnOutput();
        for (Code code : codes) {
            graphs.add(code.graph());
            counters.add(code.counters().size());
            uncounted.add(code.uncounted().size());
            for (List<Probe> some : List.of(code.counters(), code.uncounted())) {
                for (Probe probe : some) {
                    probes.add((long) probe.index() << KIND_BITS | probe.kind().ordinal());
                }
            }
        }
        MessageOutput out = new MessageOutput();
        out.coded().writeByteArray(GRAPHS, ShapeEncoder.encode(graphs));
        out.column(COUNTER_COUNT, counters);
        out.column(UNCOUNTED_COUNT, uncounted);
        out.column(PROBES, probes);
        return out;
    }

    static List<Code> decode(MessageInput in) throws IOException {
        List<MessageInput> graphs = in.messages(GRAPHS);
        if (graphs.size() != 1) {
            throw new IllegalArgumentException("code has no graphs");
        }
        ColumnInput counters = in.column(COUNTER_COUNT);
        ColumnInput uncounted = in.column(UNCOUNTED_COUNT);
        ColumnInput probes = in.column(PROBES);
        List<Code> codes = new ArrayList<>();
        for (MethodShape graph : ShapeDecoder.graphs(graphs.get(0))) {
            codes.add(new Code(graph, next(probes, counters.nextInt()), next(probes, uncounted.nextInt())));
        }
        in.checkColumnsDrained();
        return codes;
    }

    private static List<Probe> next(ColumnInput column, int count) {
        List<Probe> probes = new ArrayList<>(column.checked(count));
        for (int i = 0; i < count; i++) {
            int packed = column.nextInt();
            int kind = packed & ((1 << KIND_BITS) - 1);
            probes.add(kind < KINDS.length ? new Probe(KINDS[kind], packed >> KIND_BITS) : Probe.NOWHERE);
        }
        return probes;
    }
}
