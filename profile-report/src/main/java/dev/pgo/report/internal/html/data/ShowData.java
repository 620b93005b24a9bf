package dev.pgo.report.internal.html.data;

import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.model.Unsigned;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.source.Sources;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The methods of one profile. */
public final class ShowData {
    private record About(boolean compared, boolean sampled) implements Json.Inline {}

    private record Figures(double cumulative, double entries, double perOperation) implements Json.Row {}

    private final ProfileSummary summary;
    private final Sources sources;
    private final CallsJson calls;

    private ShowData(ProfileSummary summary, Sources sources) {
        this.summary = summary;
        this.sources = sources;
        calls = new CallsJson(
                List.of(summary.calls()),
                Map.of(),
                CountScale.ONE_SIDE,
                summary.header().toolchain().sampled());
    }

    /**
     * Returns the methods that ran, as far as they fit.
     *
     * @param named the methods that the page's tables name
     * @param room in bytes
     */
    public static PageData of(ProfileSummary summary, Sources sources, Set<String> named, int room) {
        ShowData data = new ShowData(summary, sources);
        boolean selection = summary.methods().size() < summary.methodCount();
        List<PageMethod> methods = summary.methods().stream()
                .filter(method -> selection || method.total() > 0 || data.calls.isCalledOrCalls(0, method.name()))
                .map(data::method)
                .toList();
        FlameJson flame = selection || summary.calls().work().isEmpty()
                ? null
                : new FlameJson(data.calls, data.unit(), summary.units());
        return new MethodList(methods, named, flame, room).data(new About(false, data.calls.sampled()));
    }

    private PageMethod method(MethodSummary method) {
        ProfileSummary.Operation operation = summary.operation();
        Optional<Long> called = Calls.timesCalled(method.counts());
        double perOperation =
                operation == null ? Double.NaN : called.map(operation::per).orElse(Double.NaN);
        Figures figures = new Figures(
                method.cumulativeShare(), called.map(Unsigned::toDouble).orElse(Double.NaN), perOperation);
        return new PageMethod(method.name(), List.of(method.share()), figures, links -> {
            DetailsJson json = new DetailsJson(Overlay.of(method.counts()), links, calls);
            json.fact("Per operation", Double.isNaN(perOperation) ? "" : Numbers.brief(perOperation));
            json.work(unit(), summary.units());
            return json.build(sources);
        });
    }

    private String unit() {
        return summary.operation() == null ? "run" : "operation";
    }
}
