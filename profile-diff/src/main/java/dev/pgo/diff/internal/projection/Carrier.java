package dev.pgo.diff.internal.projection;

import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.match.Pairing;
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
import java.util.stream.Collectors;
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
    private record Donor(MethodProfile method, Alignment alignment, BitSet without, IntToDoubleFunction factor) {}

    /** A method's counts on its new code. */
    public static final class Carried {
        private final MethodProfile origin;
        // Of the origin's blocks, those that have found a place: here, or in a method that was extracted.
        private final BitSet placed;
        private final BitSet known = new BitSet();
        private final MethodProfile record;

        private Carried(
                MethodProfile origin,
                BitSet placed,
                MethodShape target,
                List<Donor> donors,
                IntToDoubleFunction entries) {
            this.origin = origin;
            this.placed = placed;
            List<Counts> layers = new ArrayList<>();
            for (int phase = 0; phase < origin.layers().size(); phase++) {
                Inference inference = new Inference(target);
                inference.enter(entries.applyAsDouble(phase));
                for (Donor donor : donors) {
                    inference.take(
                            flow(donor.method, phase),
                            donor.alignment,
                            donor.factor.applyAsDouble(phase),
                            donor.without);
                }
                layers.add(inference.solve().asRecordOf(target));
                IntStream.range(0, target.graph().blocks().size())
                        .filter(inference::isKnown)
                        .forEach(known::set);
            }
            Alignment own = donors.get(0).alignment;
            for (int i = 0; i < origin.shape().graph().blocks().size(); i++) {
                placed.set(i, placed.get(i) || own.block(i) != Alignment.NONE);
            }
            record = withoutIdleMeters(new MethodProfile(layers));
        }

        public MethodProfile record() {
            return record;
        }

        /** Returns the part of the old counts that lay in code without a partner. */
        public double lostShare() {
            return shareOutside(origin.counts().flow(), placed);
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
        Alignment own = Alignment.of(before, target.graph());
        List<Donor> donors = new ArrayList<>(List.of(new Donor(method, own, new BitSet(), phase -> 1)));
        BitSet taken = partners(before, own, new BitSet());
        Set<String> stillCalled =
                target.graph().calls().stream().map(Call::target).collect(Collectors.toSet());
        for (String name : callees(before)) {
            MethodProfile callee = older.get(name);
            if (callee == null
                    || stillCalled.contains(pairing.nameInB(name))
                    || !Projection.canInfer(callee.shape(), target)) {
                continue;
            }
            MethodShape graph = callee.shape().graph();
            Alignment inlined = Alignment.of(graph, target.graph());
            BitSet without = ends(graph);
            IntStream.range(0, graph.blocks().size())
                    .filter(i -> inlined.block(i) != Alignment.NONE && taken.get(inlined.block(i)))
                    .forEach(without::set);
            if (isMostlyFound(graph, partners(graph, inlined, without).cardinality())) {
                taken.or(partners(graph, inlined, without));
                donors.add(new Donor(
                        callee,
                        inlined,
                        without,
                        phase -> calls(method, name, phase) / Math.max(1, entries(callee, phase))));
            }
        }
        carried.put(target, new Carried(method, new BitSet(), target, donors, phase -> entries(method, phase)));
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
                    found.add(new Extraction(part.record, host.origin.name()));
                }
            }
        }
        return found;
    }

    private static @Nullable Carried extract(Carried host, MethodShape target, List<MethodProfile> callers) {
        String name = target.name();
        if (!Projection.canInfer(host.origin.shape(), target)
                || IntStream.range(0, host.record.layers().size())
                        .allMatch(phase -> calls(host.record, name, phase) == 0)) {
            return null;
        }
        MethodShape before = host.origin.shape().graph();
        Alignment moved = Alignment.of(before, target.graph());
        BitSet without = (BitSet) host.placed.clone();
        BitSet found = partners(before, moved, without);
        // The entries of a method without branches are all that there is to know.
        if (!target.graph().branches().isEmpty()
                && (found.isEmpty() || !isMostlyFound(target.graph(), found.cardinality()))) {
            return null;
        }
        IntToDoubleFunction entries = phase -> callers.stream()
                .mapToDouble(caller -> calls(caller, name, phase))
                .sum();
        IntToDoubleFunction factor =
                phase -> entries.applyAsDouble(phase) / Math.max(1, calls(host.record, name, phase));
        return new Carried(
                host.origin, host.placed, target, List.of(new Donor(host.origin, moved, without, factor)), entries);
    }

    private static void addCalls(MethodProfile caller, Map<String, List<MethodProfile>> callers) {
        for (String callee : callees(caller.shape().graph())) {
            callers.computeIfAbsent(callee, name -> new ArrayList<>()).add(caller);
        }
    }

    /** The first and last blocks of moved code are cut anew, so those need not be found. */
    private static boolean isMostlyFound(MethodShape graph, int blocksFound) {
        return blocksFound > 0
                && 2 * blocksFound >= graph.blocks().size() - ends(graph).cardinality() - 1;
    }

    /** Returns the blocks that return, which in a caller go on with its own code. */
    private static BitSet ends(MethodShape graph) {
        BitSet ends = new BitSet();
        IntStream.range(0, graph.blocks().size())
                .filter(i -> graph.blocks().get(i).exit() == Block.Exit.RETURN)
                .forEach(ends::set);
        return ends;
    }

    private static BitSet partners(MethodShape graph, Alignment alignment, BitSet without) {
        BitSet partners = new BitSet();
        IntStream.range(0, graph.blocks().size())
                .filter(i -> !without.get(i) && alignment.block(i) != Alignment.NONE)
                .forEach(i -> partners.set(alignment.block(i)));
        return partners;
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
