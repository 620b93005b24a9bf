package dev.pgo.diff.internal.projection;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries edited methods onto a build that has not run, and follows code across their borders. A compiler inlines small
 * functions before it counts, so code moves between a caller and its callees even where the source did not.
 */
public final class Carrier {
    /** A method whose loops are new, and that lost more of its counts than this, is better left without a record. */
    private static final double MOST_LOST = 0.75;

    /** A new method with the counts of code that an edited one had. */
    public record Extraction(MethodProfile record, String from) {}

    /** Counts that an older method gives to the aligned part of a new one, in each phase times a factor. */
    private record Donor(MethodProfile method, Aligner.Maps partners, IntToDoubleFunction factor) {}

    /**
     * A method of the profile, and where its blocks went: into its own new code, or into methods that were extracted.
     *
     * @param firm the blocks whose partners are sure
     * @param placed those, and the ones whose partners only stand in the same place
     */
    private record Origin(MethodProfile method, BitSet firm, BitSet placed) {
        MethodShape graph() {
            return method.shape().graph();
        }
    }

    /** A method's counts on its new code. */
    public static final class Carried {
        private final Origin origin;
        private final BitSet known = new BitSet();
        private final MethodProfile record;

        /** Where several donors have a block, the first gives its count. */
        private Carried(Origin origin, MethodShape target, List<Donor> donors, IntToDoubleFunction entries) {
            this.origin = origin;
            List<Counts> layers = new ArrayList<>();
            for (int phase = 0; phase < origin.method.layers().size(); phase++) {
                Inference inference = new Inference(target);
                inference.enter(entries.applyAsDouble(phase));
                for (Donor donor : donors) {
                    inference.take(flow(donor.method, phase), donor.partners, donor.factor.applyAsDouble(phase));
                    known.or(linked(target.graph(), donor.partners.inverse()));
                }
                layers.add(inference.solve().asRecordOf(target));
            }
            record = withoutIdleMeters(new MethodProfile(layers));
        }

        public MethodProfile record() {
            return record;
        }

        /** Returns the part of the old counts that lay in code without a partner. */
        public double lostShare() {
            return shareOutside(origin.method.counts().flow(), origin.placed);
        }

        /** Returns how many of the new counts lie in code without a partner. */
        public double guessedCounts() {
            return shareOutside(record.counts().flow(), known) * record.counts().total();
        }

        /** A guessed loop runs twice, which would make a method that is called once look cold. */
        public boolean isRewritten() {
            List<Edge> edges = record.shape().graph().edges();
            return lostShare() > MOST_LOST
                    && edges.stream().anyMatch(edge -> edge.to() <= edge.from() && !known.get(edge.from()));
        }
    }

    private final Pairing pairing;
    private final Map<String, MethodProfile> older = new HashMap<>();
    // The build's methods that have no partner.
    private final Map<String, MethodShape> added = new HashMap<>();
    private final Map<MethodShape, Carried> carried = new TreeMap<>();

    /** Takes the pairing of the profile's methods with the build's. */
    public Carrier(Profile profile, List<MethodShape> build, Pairing pairing) {
        this.pairing = pairing;
        for (MethodProfile method : profile.methods()) {
            older.merge(
                    method.name(),
                    method,
                    (x, y) -> x.counts().total() >= y.counts().total() ? x : y);
        }
        for (int j = 0; j < build.size(); j++) {
            if (pairing.inA(j) == Pairing.NONE
                    && !older.containsKey(build.get(j).name())) {
                added.put(build.get(j).name(), build.get(j));
            }
        }
    }

    /** Carries a method onto its new code. Callees that it no longer calls may fill in the code that is new to it. */
    public void carry(MethodProfile method, MethodShape target) {
        MethodShape before = method.shape().graph();
        MethodShape after = target.graph();
        Aligner.Maps firm = Aligner.align(before, after);
        List<Donor> donors = new ArrayList<>(List.of(new Donor(method, firm, phase -> 1)));
        BitSet taken = linked(after, firm.inverse());
        Set<String> stillCalled = Set.copyOf(callees(after));
        for (String name : callees(before)) {
            MethodProfile callee = older.get(name);
            boolean gone = callee != null
                    && !stillCalled.contains(pairing.nameInB(name))
                    && Projection.canInfer(callee.shape(), target);
            if (callee != null && gone && taken.cardinality() < after.blocks().size()) {
                MethodShape graph = callee.shape().graph();
                Aligner.Maps inlined = moved(graph, ends(graph), after, taken, graph);
                if (inlined != null) {
                    taken.or(linked(after, inlined.inverse()));
                    donors.add(new Donor(
                            callee,
                            inlined,
                            phase -> calls(method, name, phase) / Math.max(1, entries(callee, phase))));
                }
            }
        }
        Aligner.Maps loose = Aligner.alignParts(before, new BitSet(), after, new BitSet(), true);
        donors.add(new Donor(method, loose, phase -> 1));
        Origin origin = new Origin(method, linked(before, firm), linked(before, loose));
        carried.put(target, new Carried(origin, target, donors, phase -> entries(method, phase)));
    }

    /** Returns what {@link #carry} made of a method. */
    public Carried carried(MethodShape target) {
        return Objects.requireNonNull(carried.get(target));
    }

    /** Gives records to the new methods that carried ones call, where those had their code. Call it after all carries. */
    public List<Extraction> extract() {
        List<Extraction> found = new ArrayList<>();
        Deque<Carried> hosts = new ArrayDeque<>(carried.values());
        Map<String, List<MethodProfile>> callers = new HashMap<>();
        hosts.forEach(host -> addCalls(host.record, callers));
        for (Carried host = hosts.poll(); host != null; host = hosts.poll()) {
            for (String name : callees(host.record.shape().graph())) {
                MethodShape target = added.get(name);
                Carried part = target == null ? null : extract(host, target, callers.getOrDefault(name, List.of()));
                if (part != null) {
                    added.remove(name);
                    addCalls(part.record, callers);
                    hosts.add(part);
                    found.add(new Extraction(part.record, host.origin.method.name()));
                }
            }
        }
        return found;
    }

    private static @Nullable Carried extract(Carried host, MethodShape target, List<MethodProfile> callers) {
        String name = target.name();
        if (!Projection.canInfer(host.origin.method.shape(), target)
                || IntStream.range(0, host.record.layers().size())
                        .allMatch(phase -> calls(host.record, name, phase) == 0)) {
            return null;
        }
        Origin origin = host.origin;
        Aligner.Maps partners = moved(origin.graph(), origin.firm, target.graph(), new BitSet(), target.graph());
        // The entries of a method without branches are all that there is to know.
        if (partners == null && !target.graph().branches().isEmpty()) {
            return null;
        }
        IntToDoubleFunction entries = phase -> callers.stream()
                .mapToDouble(caller -> calls(caller, name, phase))
                .sum();
        IntToDoubleFunction factor =
                phase -> entries.applyAsDouble(phase) / Math.max(1, calls(host.record, name, phase));
        if (partners == null) {
            return new Carried(origin, target, List.of(), entries);
        }
        origin.firm.or(linked(origin.graph(), partners));
        origin.placed.or(origin.firm);
        return new Carried(origin, target, List.of(new Donor(origin.method, partners, factor)), entries);
    }

    /**
     * Aligns the free blocks of two methods, or returns null if that finds too little of the smaller part. Its first and
     * last blocks were cut anew, so those need not be found.
     */
    private static Aligner.@Nullable Maps moved(
            MethodShape from, BitSet outFrom, MethodShape to, BitSet outTo, MethodShape part) {
        if (linked(from, Aligner.alignParts(from, outFrom, to, outTo, false)).isEmpty()) {
            return null;
        }
        Aligner.Maps partners = Aligner.alignParts(from, outFrom, to, outTo, true);
        return 2 * linked(from, partners).cardinality()
                        >= part.blocks().size() - ends(part).cardinality() - 1
                ? partners
                : null;
    }

    private static void addCalls(MethodProfile caller, Map<String, List<MethodProfile>> callers) {
        for (String callee : callees(caller.shape().graph())) {
            callers.computeIfAbsent(callee, name -> new ArrayList<>()).add(caller);
        }
    }

    /** Returns the blocks that return, which in a caller go on with its own code. */
    private static BitSet ends(MethodShape graph) {
        BitSet ends = new BitSet();
        IntStream.range(0, graph.blocks().size())
                .filter(i -> graph.blocks().get(i).exit() == Block.Exit.RETURN)
                .forEach(ends::set);
        return ends;
    }

    /** Returns the blocks of a graph that have a partner. */
    private static BitSet linked(MethodShape graph, Aligner.Maps partners) {
        BitSet linked = new BitSet();
        IntStream.range(0, graph.blocks().size())
                .filter(i -> partners.blocks().inB(i) != IndexMap.NONE)
                .forEach(linked::set);
        return linked;
    }

    private static List<String> callees(MethodShape graph) {
        return graph.calls().stream().map(Call::target).distinct().toList();
    }

    private static Counts flow(MethodProfile method, int phase) {
        return method.layers().get(phase).flow();
    }

    private static double entries(MethodProfile method, int phase) {
        return Unsigned.toDouble(flow(method, phase).entries());
    }

    private static double calls(MethodProfile caller, String callee, int phase) {
        Counts flow = flow(caller, phase);
        return flow.shape().calls().stream()
                .filter(call -> call.target().equals(callee))
                .mapToDouble(call -> Unsigned.toDouble(flow.block(call.block())))
                .sum();
    }

    private static double shareOutside(Counts flow, BitSet blocks) {
        double outside = 0;
        for (int i = blocks.nextClearBit(0); i < flow.shape().blocks().size(); i = blocks.nextClearBit(i + 1)) {
            outside += Unsigned.toDouble(flow.block(i));
        }
        return outside == 0 ? 0 : outside / flow.total();
    }

    /** Class files list every site that the agent could measure. Those of memory and work stay only if they saw any. */
    private static MethodProfile withoutIdleMeters(MethodProfile method) {
        Set<SiteKind> meters = Set.of(SiteKind.ALLOCATION, SiteKind.NATIVE, SiteKind.WORK);
        List<Site> sites = method.shape().sites();
        List<Integer> kept = IntStream.range(0, sites.size())
                .filter(i -> !meters.contains(sites.get(i).kind())
                        || !method.counts().site(i).isEmpty())
                .boxed()
                .toList();
        MethodShape shape =
                method.shape().withSites(kept.stream().map(sites::get).toList());
        return method.map(layer ->
                Counts.of(shape, layer.values(), kept.stream().map(layer::site).toList()));
    }
}
