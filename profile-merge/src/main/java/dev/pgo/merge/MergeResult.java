package dev.pgo.merge;

import dev.pgo.diff.stale.Staleness;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.merge.fit.FitAccount;
import dev.pgo.merge.hold.HoldAccount;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A merged profile and the account of how it was made.
 *
 * @param profile the result
 * @param blend null for a sum
 * @param leftOut the inputs that were not used, sorted by name
 * @param warnings what the user should know before relying on the result
 * @param hold null unless a published profile was held
 * @param fresh the sum or blend, whose header lists the inputs with their weights and shares. It is
 *     {@code profile} itself unless a published profile was held
 * @param fit null unless the weights were fitted to a target
 * @param onto null unless the sum or blend was carried onto a build. {@code fresh} is then the carried one
 */
public record MergeResult(
        Profile profile,
        @Nullable Blend blend,
        List<LeftOut> leftOut,
        List<MergeWarning> warnings,
        @Nullable HoldAccount hold,
        Profile fresh,
        @Nullable FitAccount fit,
        @Nullable Staleness onto) {
    /** Copies the lists. */
    public MergeResult {
        leftOut = List.copyOf(leftOut);
        warnings = List.copyOf(warnings);
    }

    static MergeResult of(Profile profile, @Nullable Blend blend, List<LeftOut> leftOut, List<MergeWarning> warnings) {
        return new MergeResult(profile, blend, leftOut, warnings, null, profile, null, null);
    }

    MergeResult held(Profile result, HoldAccount account) {
        return new MergeResult(result, blend, leftOut, warnings, account, fresh, fit, onto);
    }

    MergeResult fitted(FitAccount account) {
        return new MergeResult(profile, blend, leftOut, warnings, hold, fresh, account, onto);
    }

    MergeResult carried(Staleness account) {
        return new MergeResult(account.carried(), blend, leftOut, warnings, hold, account.carried(), fit, account);
    }

    /**
     * What a blend did. Shares are of the blended counts before any were carried.
     *
     * @param from the window's first day
     * @param to its last day
     * @param days those that had data, oldest first
     * @param editedMethods how many methods had older records: of another schema, or under another name
     * @param carriedShare the counts of those records that found their place in the newest code
     * @param droppedShare those that did not
     * @param addedMethods how many methods ran that older builds lacked; the older days do not dilute them
     */
    public record Blend(
            LocalDate from,
            LocalDate to,
            List<Day> days,
            int editedMethods,
            double carriedShare,
            double droppedShare,
            int addedMethods) {
        /** Copies the list. */
        public Blend {
            days = List.copyOf(days);
        }
    }

    /**
     * One day of a blend.
     *
     * @param share its part of the result, from 0 to 1
     * @param inputs sorted by name
     * @param uncarriedShare the part of its own counts that found no place in the newest code
     */
    public record Day(LocalDate date, double share, List<Header.Input> inputs, double uncarriedShare) {
        /** Copies the list. */
        public Day {
            inputs = List.copyOf(inputs);
        }
    }

    /**
     * An input that was not used.
     *
     * @param detail for a bad input the whole message, which names it; otherwise its day
     */
    public record LeftOut(String name, Reason reason, String detail) {}

    /** Why an input was not used. */
    public enum Reason {
        /** It could not be read or dated, and {@link MergeOptions#skipBad} was set. */
        BAD,
        /** It is older than the window. */
        BEFORE_WINDOW,
        /** It is newer than {@link MergeOptions#asOf}. */
        AFTER_WINDOW,
        /** Its day, or its program on that day, has under a tenth of the usual counts and another shape. */
        BROKEN
    }
}
