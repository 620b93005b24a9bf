package dev.pgo.report.internal.json;

import dev.pgo.diff.work.WorkDiff;
import dev.pgo.diff.work.WorkDiff.Growth;
import dev.pgo.diff.work.WorkDiff.WorkChange;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.words.CannotTellWords;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a diff about work and allocated bytes. */
record WorkDiffJson(
        Optional<Per> per, @Nullable Work work, Optional<String> workUnknown, Optional<Allocation> allocation)
        implements Json.Inline {
    record Per(String method, double entriesA, double entriesB) {}

    record Work(Sides sides, boolean jdk, boolean sameJob, List<Change> changes, List<Change> origins) {}

    record Allocation(Sides sides) {}

    record Sides(double a, double b, double ratio, Optional<Range> interval) implements Json.Inline {}

    record Range(double low, double high) {}

    record Change(
            String name, double a, double b, double growth, String source, int line, String call, List<String> parts) {}

    static WorkDiffJson of(WorkDiff work, View view) {
        return new WorkDiffJson(
                work.operation().map(method -> new Per(method, work.unitsA(), work.unitsB())),
                work.total()
                        .map(total -> new Work(
                                sides(total),
                                work.countsJdk(),
                                work.isSameJob(),
                                Json.each(view.ranked(work.changes()), WorkDiffJson::change),
                                Json.each(view.ranked(work.origins()), WorkDiffJson::change)))
                        .orElse(null),
                work.whyNoTotal().map(CannotTellWords::of),
                work.allocation().map(bytes -> new Allocation(sides(bytes))));
    }

    private static Sides sides(Growth growth) {
        return new Sides(
                growth.a(),
                growth.b(),
                growth.ratio(),
                growth.interval().map(range -> new Range(range.low(), range.high())));
    }

    private static Change change(WorkChange change) {
        WorkChange.Place place = change.place();
        return new Change(
                change.name(),
                change.a(),
                change.b(),
                change.growth(),
                place.source(),
                place.line(),
                place.call(),
                change.moved());
    }
}
