package dev.pgo.diff.internal.work;

import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who calls whom in a profile, and where its work goes. Each is worked out when first asked for. */
public final class Calls {
    private final Profile profile;
    private @Nullable CallGraph graph;
    private @Nullable WorkSummary work;
    private boolean workKnown;

    /** A caller or callee, with the calls from all places added up. */
    public record Neighbour(String name, long count, boolean isEstimate) {}

    /** Starts on a profile. */
    public Calls(Profile profile) {
        this.profile = profile;
    }

    /** Returns the count of a method's entry, if the profile has one or its code gives one. */
    public static Optional<Long> entries(Counts method) {
        return method.shape().graph().hasEntries() ? Optional.of(method.flow().entries()) : Optional.empty();
    }

    /** Returns how often a method was called, if that is known. The entries of a sample profile are samples, not calls. */
    public static Optional<Long> timesCalled(Counts method) {
        return Places.in(method.shape()) ? Optional.empty() : entries(method);
    }

    public Profile profile() {
        return profile;
    }

    /** Returns the call edges of the whole profile, whatever was selected. */
    public synchronized CallGraph graph() {
        if (graph == null) {
            graph = CallGraph.of(profile);
        }
        return graph;
    }

    /** Returns the methods that call one, most calls first. */
    public List<Neighbour> callers(String method) {
        return byName(graph().callers(method), edge -> edge.caller().name());
    }

    /** Returns the methods that one calls, most calls first. */
    public List<Neighbour> callees(String method) {
        return byName(graph().callees(method), CallEdge::callee);
    }

    private static List<Neighbour> byName(List<CallEdge> edges, Function<CallEdge, String> name) {
        Map<String, Neighbour> sums = new LinkedHashMap<>();
        for (CallEdge edge : edges) {
            sums.merge(
                    name.apply(edge),
                    new Neighbour(name.apply(edge), edge.count(), edge.isEstimate()),
                    (x, y) -> new Neighbour(x.name, Unsigned.add(x.count, y.count), x.isEstimate || y.isEstimate));
        }
        return sums.values().stream()
                .sorted((x, y) -> Long.compareUnsigned(y.count, x.count))
                .toList();
    }

    /** Returns where the work went, if the profile counts instructions and has some. */
    public synchronized Optional<WorkSummary> work() {
        if (!workKnown) {
            work = Work.total(profile) > 0 ? new WorkSummary(profile, graph()) : null;
            workKnown = true;
        }
        return Optional.ofNullable(work);
    }
}
