package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.BuildCode;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to merge. New options describe a weighted sum that stops at a bad input; each setter returns this object. */
public final class MergeOptions implements Cloneable {
    /** Hears how far a merge has come. Calls come from the thread that started it. */
    @FunctionalInterface
    public interface Progress {
        /** Says that a pass over the inputs, named by a verb such as {@code merging}, has done so many of them. */
        void update(String pass, int done, int total);
    }

    // Each thread holds a whole input, and adding is serial: more threads would cost memory and gain little.
    private static final int MAX_THREADS = 4;
    private static final long HEAP_PER_THREAD = 100L << 20;

    boolean normalize;
    boolean skipBad;
    int blendDays;
    double halfLife = Double.POSITIVE_INFINITY;

    @Nullable
    LocalDate asOf;

    @Nullable
    ProfileSource published;

    @Nullable
    LocalDate acceptedDay;

    String targetName = "";

    /** The runs of the profile to fit to, or none. */
    List<ProfileSource> target = List.of();

    /** Whether the result is for a hold, even if nothing is published yet. */
    boolean holding;

    @Nullable
    BuildCode onto;

    double tolerance = 1;
    int threads = defaultThreads();
    Progress progress = (pass, done, total) -> {};

    /** Makes the default options. */
    public MergeOptions() {}

    /** Scales each input to the inputs' mean total, before its weight applies. */
    public MergeOptions normalize(boolean value) {
        normalize = value;
        return this;
    }

    /** Leaves out, whole, an input that cannot be read or that a blend cannot date. */
    public MergeOptions skipBad(boolean value) {
        skipBad = value;
        return this;
    }

    /** Makes the merge a blend of so many UTC calendar days. */
    public MergeOptions blendDays(int days) {
        require(days >= 1, "a blend needs 1 or more days");
        blendDays = days;
        return this;
    }

    /** In a blend, halves a day's share for each so many days of its age. */
    public MergeOptions halfLife(double days) {
        require(days > 0, "a half-life must be above zero");
        halfLife = days;
        return this;
    }

    /** Ends a blend's window on this day rather than on the newest input's. */
    public MergeOptions asOf(LocalDate day) {
        asOf = day;
        return this;
    }

    /** Has a blend take a day that looks like a failed run, and the later days that are like it. */
    public MergeOptions acceptDay(LocalDate day) {
        acceptedDay = day;
        return this;
    }

    /**
     * Holds a published profile, which must not be among the inputs: each method keeps its record from there unless its
     * code changed, or its behaviour moved beyond both the inputs' noise and a size that matters.
     */
    public MergeOptions hold(ProfileSource profile) {
        published = profile;
        holding = true;
        return this;
    }

    /**
     * Has the sum take the weights with which it overlaps a target most, one for each {@link MergeInput#scenario()}.
     * No other option or input may set weights.
     *
     * @param name of the target, for the account
     * @param runs whose sum is the target; at least one
     */
    public MergeOptions fit(String name, List<ProfileSource> runs) {
        require(!runs.isEmpty(), "a fit needs a target");
        targetName = name;
        target = List.copyOf(runs);
        return this;
    }

    /** Carries the result onto a build that has not run, before any hold. Edited methods need their old code for that. */
    public MergeOptions onto(BuildCode build) {
        onto = build;
        return this;
    }

    /** In a hold, multiplies both the noise and the size that matters. At 0, every difference is taken. */
    public MergeOptions tolerance(double factor) {
        require(factor >= 0 && Double.isFinite(factor), "a tolerance must be zero or more");
        tolerance = factor;
        return this;
    }

    /** Reads so many inputs at once. The result is the same for any number. */
    public MergeOptions threads(int count) {
        require(count >= 1, "a merge needs at least 1 thread");
        threads = count;
        return this;
    }

    /** Reports progress to a listener. */
    public MergeOptions progress(Progress listener) {
        progress = listener;
        return this;
    }

    MergeOptions copy() {
        try {
            return (MergeOptions) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private static int defaultThreads() {
        Runtime runtime = Runtime.getRuntime();
        long byHeap = Math.max(1, runtime.maxMemory() / HEAP_PER_THREAD);
        return (int) Math.min(byHeap, Math.min(MAX_THREADS, runtime.availableProcessors()));
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
