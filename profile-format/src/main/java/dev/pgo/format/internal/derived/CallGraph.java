package dev.pgo.format.internal.derived;

import dev.pgo.format.internal.derived.CallEdge.Kind;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Who called whom and how often, for any toolchain. Immutable and safe to share between threads.
 *
 * <p>Edges come from {@link SiteKind#CALL} and {@link SiteKind#CALL_TARGET} sites as they stand, from receiver sites
 * through {@link Dispatch}, and from the counts of the blocks that hold the other {@link MethodShape#calls()}. A block
 * can throw before its call, and a method reference looks like a call, so such counts are checked against the callee's
 * entries. Entries that no edge accounts for came from code that was not measured.
 */
public final class CallGraph {
    private static final Comparator<CallEdge> MOST_FIRST = (x, y) -> Long.compareUnsigned(y.count(), x.count());

    private final Dispatch dispatch;
    private final Map<String, List<CallEdge>> byCallee = new LinkedHashMap<>();
    private final Map<String, List<CallEdge>> byCaller = new HashMap<>();
    private final List<CallEdge> edges = new ArrayList<>();

    private CallGraph(Profile profile) {
        dispatch = Dispatch.of(profile);
        Map<String, Long> entries = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            Counts flow = method.counts().flow();
            if (flow.shape().hasEntries()) {
                entries.merge(method.name(), flow.entries(), Unsigned::add);
            }
            addCallsOf(flow);
        }
        byCallee.replaceAll((callee, calls) -> {
            Long entered = entries.get(callee);
            return calls.stream()
                    .map(entered == null ? call -> call : new Balance(calls, entered)::settle)
                    .filter(call -> call.count() != 0)
                    .sorted(MOST_FIRST)
                    .toList();
        });
        byCallee.values().forEach(edges::addAll);
        edges.sort(MOST_FIRST);
        for (CallEdge edge : edges) {
            byCaller.computeIfAbsent(edge.caller().name(), name -> new ArrayList<>())
                    .add(edge);
        }
    }

    /** Works out the edges of a profile, over all its phases. */
    public static CallGraph of(Profile profile) {
        return new CallGraph(profile);
    }

    /** Returns every edge, most calls first. Two places in one caller are two edges. */
    public List<CallEdge> edges() {
        return List.copyOf(edges);
    }

    /** Returns the edges into a method, most calls first. */
    public List<CallEdge> callers(String method) {
        return byCallee.getOrDefault(method, List.of());
    }

    /** Returns the edges out of a method, most calls first. */
    public List<CallEdge> callees(String method) {
        return List.copyOf(byCaller.getOrDefault(method, List.of()));
    }

    private void addCallsOf(Counts counts) {
        MethodShape shape = counts.shape();
        Site[] places = new Site[shape.calls().size()];
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            boolean ofCall =
                    !site.target().isEmpty() && (site.kind() == SiteKind.RECEIVER || site.kind() == SiteKind.WORK);
            if (ofCall && site.key() >= 0 && site.key() < places.length && places[site.key()] == null) {
                places[site.key()] = site;
            }
            if (site.kind() == SiteKind.RECEIVER && !site.target().isEmpty()) {
                addVirtual(shape, site, counts.site(i));
            } else if (site.kind() == SiteKind.CALL || site.kind() == SiteKind.CALL_TARGET) {
                addNamed(counts, site, counts.site(i));
            }
        }
        for (int i = 0; i < places.length && shape.blocksCounted(); i++) {
            Call call = shape.calls().get(i);
            long count = counts.block(call.block());
            if (count != 0 && (places[i] == null || places[i].kind() != SiteKind.RECEIVER)) {
                Block block = shape.blocks().get(call.block());
                int line = call.line() != 0 ? call.line() : block.line();
                Site place = places[i] != null
                        ? places[i]
                        : new Site(SiteKind.CALL, i, block.offset(), call.block(), line, "", false, false);
                String callee = dispatch.resolve(call.target()).orElse(call.target());
                add(new CallEdge(shape, place, callee, count, isLambda(callee) ? Kind.CALLBACK : Kind.DIRECT, false));
            }
        }
    }

    private void addVirtual(MethodShape caller, Site site, Histogram seen) {
        Map<String, CallEdge> byTarget = new LinkedHashMap<>();
        for (Histogram.Value type : seen.values()) {
            Optional<String> known = dispatch.resolve(type.name(), site.target());
            String callee = known.orElseGet(() -> dispatch.nearest(type.name(), site.target()));
            boolean guess = site.sampled() || (known.isEmpty() && dispatch.lists(callee));
            byTarget.merge(
                    callee, new CallEdge(caller, site, callee, type.count(), Kind.VIRTUAL, guess), CallGraph::plus);
        }
        if (seen.other() != 0) {
            CallEdge rest = new CallEdge(caller, site, site.target(), seen.other(), Kind.VIRTUAL, true);
            byTarget.merge(site.target(), rest, CallGraph::plus);
        }
        byTarget.values().forEach(this::add);
    }

    /** A sampled histogram gives only shares, which are applied to its block's count where that is known. */
    private void addNamed(Counts counts, Site site, Histogram seen) {
        boolean scaled = site.kind() == SiteKind.CALL_TARGET
                && site.sampled()
                && site.block() >= 0
                && counts.shape().blocksCounted();
        Kind kind = site.kind() == SiteKind.CALL ? Kind.RECORDED : Kind.INDIRECT;
        for (Histogram.Value callee : seen.values()) {
            long count = scaled ? part(counts.block(site.block()), callee.count(), seen.total()) : callee.count();
            add(new CallEdge(counts.shape(), site, callee.name(), count, kind, site.sampled()));
        }
    }

    private void add(CallEdge edge) {
        byCallee.computeIfAbsent(edge.callee(), name -> new ArrayList<>()).add(edge);
    }

    private static CallEdge plus(CallEdge x, CallEdge y) {
        return x.recounted(Unsigned.add(x.count(), y.count()), x.isEstimate() || y.isEstimate());
    }

    /** The bodies that javac, Kotlin and Scala make. Only the instruction that makes their lambda names them. */
    private static boolean isLambda(String method) {
        String name = JvmName.assume(method).simpleName();
        return name.startsWith("lambda$") || name.contains("$lambda") || name.startsWith("$anonfun$");
    }

    private static long part(long amount, long part, long whole) {
        return part == whole
                ? amount
                : Math.round(Unsigned.toDouble(amount) * (Unsigned.toDouble(part) / Unsigned.toDouble(whole)));
    }

    /** Shares out the entries of one callee that its sites do not account for. */
    private static final class Balance {
        private long direct;
        private long made;
        private long left;

        Balance(List<CallEdge> calls, long entries) {
            left = entries;
            for (CallEdge call : calls) {
                switch (call.kind()) {
                    case DIRECT -> direct = Unsigned.add(direct, call.count());
                    case CALLBACK -> made = Unsigned.add(made, call.count());
                    default -> left = Long.compareUnsigned(left, call.count()) > 0 ? left - call.count() : 0;
                }
            }
        }

        CallEdge settle(CallEdge call) {
            if (call.kind() == Kind.CALLBACK) {
                return call.recounted(part(left, call.count(), made), call.count() != made);
            }
            if (call.kind() != Kind.DIRECT || direct == left) {
                return call;
            }
            boolean tooMany = Long.compareUnsigned(direct, left) > 0;
            return call.recounted(tooMany ? part(left, call.count(), direct) : call.count(), true);
        }
    }
}
