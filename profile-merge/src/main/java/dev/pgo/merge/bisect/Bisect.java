package dev.pgo.merge.bisect;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Narrows the difference between a good and a bad profile down to the methods that cause it. The judge gets mixes that
 * have BAD's records for some methods and GOOD's, at BAD's scale, for the rest.
 *
 * <pre>{@code
 * BisectResult result = new Bisect(good, bad).judge(mix -> passes(mix) ? Verdict.GOOD : Verdict.BAD);
 * }</pre>
 */
public final class Bisect {
    /** How often a search is begun before drift is taken to be the rule. */
    private static final int ATTEMPTS = 3;

    /** What a judge makes of one mix. */
    public enum Verdict {
        GOOD,
        BAD,
        CANNOT_TELL
    }

    /**
     * Where a bisect stands as it is about to ask the judge.
     *
     * @param step the number of the mix, from 1; an earlier one where that is judged again
     * @param repeat how often the mix was judged before
     * @param fromBad how many of the differing methods have BAD's record in it
     * @param differing how many methods differ
     * @param stepsLeft about how many steps, with this one, lead to the next suspect; 0 while results are being checked
     * @param recalled how many results were taken from the journal so far
     * @param restarts how often the search began anew, because the judge's numbers had drifted
     */
    public record Progress(
            int step, int repeat, int fromBad, int differing, int stepsLeft, int recalled, int restarts) {}

    private final ProfileSource good;
    private final ProfileSource bad;
    private @Nullable Path journal;
    private Consumer<Progress> progress = each -> {};

    /** Prepares a bisect between two profiles of one toolchain. */
    public Bisect(ProfileSource good, ProfileSource bad) {
        this.good = good;
        this.bad = bad;
    }

    /**
     * Keeps each result in a file as it comes, and first takes those that an interrupted bisect of the same profiles
     * left there. The file is deleted when the search ends. Give each judge a file of its own.
     */
    public Bisect journal(Path file) {
        journal = file;
        return this;
    }

    /** Tells a listener of each question before the judge gets it. */
    public Bisect progress(Consumer<Progress> listener) {
        progress = listener;
        return this;
    }

    /**
     * Searches with a judge that passes or fails a mix. What the judge throws ends the search and keeps the journal.
     *
     * @throws dev.pgo.format.support.ProfileException if a profile cannot be read, or the toolchains differ
     */
    public BisectResult judge(Function<Profile, Verdict> judge) {
        return search(false, mix -> switch (judge.apply(mix)) {
            case GOOD -> OptionalDouble.of(0);
            case BAD -> OptionalDouble.of(1);
            case CANNOT_TELL -> OptionalDouble.empty();
        });
    }

    /**
     * Searches with a judge that gives a noisy number, or none if it cannot tell. GOOD's and BAD's own numbers show which
     * way is worse. If those move during the search, or across a pause, it begins anew.
     *
     * @throws dev.pgo.format.support.ProfileException if a profile cannot be read, or the toolchains differ
     */
    public BisectResult measure(Function<Profile, OptionalDouble> judge) {
        return search(true, judge);
    }

    private BisectResult search(boolean measured, Function<Profile, OptionalDouble> judge) {
        Mixer mixer = new Mixer(good, bad);
        Journal kept = new Journal(journal, mixer);
        Questions questions = new Questions(mixer, judge, kept, progress);
        BisectResult result = null;
        for (int attempt = 1; result == null; attempt++) {
            Search search = new Search(mixer, new Trials(mixer.size(), measured, questions));
            try {
                result = search.run();
            } catch (Trials.Drift drift) {
                questions.restart();
                result = attempt < ATTEMPTS ? null : search.result(BisectResult.Outcome.DRIFTING);
            }
        }
        kept.clear();
        return result;
    }
}
