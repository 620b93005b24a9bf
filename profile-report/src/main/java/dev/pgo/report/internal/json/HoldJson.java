package dev.pgo.report.internal.json;

import dev.pgo.merge.MergeResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo merge --hold}. Where nothing was published, all of the result is fresh and no update is listed. */
public record HoldJson(
        @Nullable String published,
        boolean unchanged,
        int held,
        double overlap,
        String recipe,
        Optional<Basis> basis,
        List<Updated> updates,
        Optional<FitJson> fit,
        Optional<StaleJson> stale) {
    record Basis(
            double publishedOverlap,
            double scale,
            double tolerance,
            HoldAccount.Noise noise,
            List<Updated> waiting,
            HoldAccount.Unseen unseen,
            List<FlipJson> flips)
            implements Json.Inline {}

    record Updated(
            String name,
            Update.Reason reason,
            double publishedShare,
            double freshShare,
            Optional<String> other,
            Optional<Update.Move> move) {}

    /** Returns the view of a hold. */
    public static HoldJson of(MergeResult result, View view) {
        HoldAccount hold = result.hold();
        String recipe = result.fresh().header().recipe();
        Optional<StaleJson> stale = Optional.ofNullable(result.onto()).map(onto -> StaleJson.of(onto, view));
        if (hold == null) {
            return new HoldJson(
                    null, false, 0, 1, recipe, Optional.empty(), List.of(), FitJson.of(result.fit(), view), stale);
        }
        Basis basis = new Basis(
                hold.publishedOverlap(),
                hold.scale(),
                hold.tolerance(),
                hold.noise(),
                Json.each(view.ranked(hold.waiting()), HoldJson::updated),
                hold.unseen(),
                hold.unchanged()
                        ? List.of()
                        : Json.each(view.ranked(hold.diffWith(result.profile()).flipsThatMatter()), FlipJson::of));
        return new HoldJson(
                hold.published(),
                hold.unchanged() && !hold.rewritten(),
                hold.held(),
                hold.overlap(),
                recipe,
                Optional.of(basis),
                Json.each(view.ranked(hold.updates()), HoldJson::updated),
                FitJson.of(result.fit(), view),
                stale);
    }

    private static Updated updated(Update update) {
        return new Updated(
                update.name(),
                update.reason(),
                update.publishedShare(),
                update.freshShare(),
                Optional.of(update.other()).filter(other -> !other.isEmpty()),
                Optional.ofNullable(update.move()));
    }
}
