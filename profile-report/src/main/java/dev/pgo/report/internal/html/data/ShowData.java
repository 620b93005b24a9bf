package dev.pgo.report.internal.html.data;

import dev.pgo.diff.summary.MethodSummary;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.format.model.Unsigned;
import dev.pgo.report.internal.source.Sources;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The methods of one profile. A row's figures are its share, and then its cumulative share, entries and entries per operation. */
public final class ShowData {
    private final ProfileSummary summary;
    private final Sources sources;

    private ShowData(ProfileSummary summary, Sources sources) {
        this.summary = summary;
        this.sources = sources;
    }

    /**
     * Returns the methods that ran, as far as they fit.
     *
     * @param named the methods that the page's tables name
     * @param room in bytes
     */
    public static PageData of(ProfileSummary summary, Sources sources, Set<String> named, int room) {
        boolean selection = summary.methods().size() < summary.methodCount();
        List<PageMethod> methods = summary.methods().stream()
                .filter(method -> selection || method.total() > 0)
                .map(new ShowData(summary, sources)::method)
                .toList();
        return new MethodList(methods, named, room).data(Map.of("compared", false));
    }

    private PageMethod method(MethodSummary method) {
        ProfileSummary.Operation operation = summary.operation();
        long entries = method.counts().entries();
        boolean known = method.shape().hasEntries();
        double[] more = {
            method.cumulativeShare(),
            known ? Unsigned.toDouble(entries) : Double.NaN,
            known && operation != null ? operation.per(entries) : Double.NaN
        };
        Supplier<ScriptJson> details = () -> {
            DetailsJson json = new DetailsJson(Overlay.of(method.counts()));
            json.fact("Per operation", known && operation != null ? Numbers.brief(operation.per(entries)) : "");
            return json.build(sources);
        };
        return new PageMethod(method.name(), method.share(), List.of(new double[] {method.share()}, more), details);
    }
}
