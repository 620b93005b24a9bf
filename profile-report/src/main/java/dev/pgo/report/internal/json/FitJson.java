package dev.pgo.report.internal.json;

import dev.pgo.merge.fit.FitAccount;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a merge's JSON that tells of {@code --fit}. The weights are always whole, as a part of them is no use. */
record FitJson(
        String target,
        double overlap,
        double plainOverlap,
        double editedShare,
        List<FitAccount.Weight> weights,
        FitAccount.Fewest fewest,
        FitAccount.@Nullable Chance chance,
        List<FitAccount.Untrained> untrained) {
    static Optional<FitJson> of(@Nullable FitAccount account, View view) {
        return Optional.ofNullable(account)
                .map(fit -> new FitJson(
                        fit.target(),
                        fit.overlap(),
                        fit.plainOverlap(),
                        fit.editedShare(),
                        fit.weights(),
                        fit.fewest(),
                        fit.chance(),
                        view.ranked(fit.untrained())));
    }
}
