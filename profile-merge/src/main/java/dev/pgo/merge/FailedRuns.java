package dev.pgo.merge;

import static dev.pgo.diff.internal.noise.BrokenRun.FEWEST_SAMPLES;
import static dev.pgo.diff.internal.noise.BrokenRun.SAME_SHAPE;
import static dev.pgo.diff.internal.noise.BrokenRun.SMALL;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.flip.SamplingGap;
import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.diff.internal.programs.Program;
import dev.pgo.diff.internal.programs.Programs;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.MergeResult.Reason;
import dev.pgo.merge.internal.hold.Holder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds training runs that died early. Their counts are under a tenth of the usual ones, and have another shape. A blend
 * would scale them up to a whole day's share.
 */
final class FailedRuns {
    /** What is usual is taken from this many days, or from all of a longer window. */
    static final int USUAL_DAYS = 7;

    /** A program with less than this part of a usual day cannot spoil it, and is not judged by itself. */
    private static final double MINOR_PROGRAM = 0.01;

    /** Counts to measure a day against. */
    private record Reference(String name, double size, Supplier<Profile> profile) {}

    /** How a day falls short of a reference. */
    private record Shortfall(double size, Reference reference, double overlap) {
        String describe(String subject) {
            return String.format(
                    Locale.ROOT,
                    "%s looks like a failed run: it has %,.0f counts where %s has %,.0f, and %s",
                    subject,
                    size,
                    reference.name,
                    reference.size,
                    overlap < SAME_SHAPE
                            ? "overlaps that " + Math.round(100 * overlap) + "%"
                            : "is too small to compare");
        }
    }

    private final RecentDays recent;
    private final Programs programs;
    private final @Nullable ProfileSource published;
    private final MergeOptions options;

    /** Each program's inputs, day by day. */
    private final Map<Program, List<List<Part>>> history = new LinkedHashMap<>();

    /** The published records of what some builds list, so that a small program's files are not read for every day. */
    private final Map<Set<Listing>, Profile> publishedParts = new HashMap<>();

    private FailedRuns(RecentDays recent, MergeOptions options) {
        this.recent = recent;
        this.options = options;
        published = options.published;
        programs = recent.programs();
        for (List<Part> day : recent.days().values()) {
            Part.byProgram(day, programs)
                    .forEach((program, own) -> history.computeIfAbsent(program, key -> new ArrayList<>())
                            .add(own));
        }
    }

    /**
     * Leaves out the older days that are broken, and the programs that failed on a day which is sound as a whole.
     *
     * @throws ProfileException if the newest day is broken
     */
    static RecentDays leaveOut(RecentDays recent, MergeOptions options, Passes passes) {
        FailedRuns runs = new FailedRuns(recent, options);
        List<Part> failed = new ArrayList<>();
        recent.days().forEach((date, day) -> failed.addAll(runs.failedOn(date, day)));
        for (Part part : failed) {
            if (!part.day().isBefore(recent.from())) {
                passes.leaveOut(part, Reason.BROKEN, part.day().toString());
            }
        }
        return recent.without(failed);
    }

    /** Returns whether no day is small enough, beside any other, to be a failed run. */
    static boolean areAlikeInSize(Collection<List<Part>> days) {
        DoubleSummaryStatistics sizes =
                days.stream().mapToDouble(FailedRuns::size).summaryStatistics();
        return sizes.getMin() >= SMALL * sizes.getMax();
    }

    /** Refuses a sum that would spoil the published profile. */
    static void requireSound(Profile sum, ProfileSource published) {
        Shortfall shortfall = shortfall(size(sum), () -> sum, reference(published, sum, 1));
        if (shortfall != null) {
            throw new ProfileException(
                    shortfall.describe("the sum of the inputs"),
                    "Collect them again. If they are right, delete " + published.name() + " to start anew.");
        }
    }

    private List<Part> failedOn(LocalDate date, List<Part> day) {
        if (isAccepted(date, day)) {
            return List.of();
        }
        Map<Program, List<Part>> present = Part.byProgram(day, programs);
        Shortfall shortfall = shortfall(day, usualFor(present.keySet()));
        if (shortfall == null && published != null) {
            // What is published is of all programs, and a day's counts are of those that have a file.
            double part = size(usual(present.keySet())) / size(usual(history.keySet()));
            shortfall = shortfall(day, part, published);
        }
        if (shortfall != null && date.equals(recent.days().lastKey())) {
            throw new ProfileException(
                    shortfall.describe(date + " (" + day.get(0).name() + (day.size() > 1 ? " and others)" : ")")),
                    "Nothing was changed. Run that day's training again, or take it as it is with --accept-day " + date
                            + ".");
        }
        if (shortfall != null || size(day) == 0 || fallsShortOfNewest(day)) {
            return day;
        }
        List<Part> failed = new ArrayList<>();
        double whole = size(usual(history.keySet()));
        present.forEach((program, own) -> {
            List<Part> usual = usual(List.of(program));
            if ((size(usual) >= MINOR_PROGRAM * whole && shortfall(own, reference(usual)) != null)
                    || (present.size() > 1 && fallsShortOfPublished(own, day))) {
                failed.addAll(own);
            }
        });
        return failed;
    }

    /** Where a job's first nights all failed, failure is what is usual, and only the newest day shows it. */
    private boolean fallsShortOfNewest(List<Part> day) {
        Set<Program> present = Part.byProgram(day, programs).keySet();
        List<Part> newest = recent.days().lastEntry().getValue().stream()
                .filter(part -> present.contains(programs.of(part.run())))
                .toList();
        if (!(size(day) < SMALL * size(newest))) {
            return false;
        }
        Profile sound = sum(newest);
        return stoppedEarly(size(day), () -> sum(day), sound, sound);
    }

    /**
     * Measures one of a day's programs against its published records. Its own days cannot show that it failed if most of
     * them failed too, or if none were kept.
     */
    private boolean fallsShortOfPublished(List<Part> own, List<Part> day) {
        if (published == null || !(size(own) < SMALL * size(published.read()))) {
            return false;
        }
        Profile whole = published.read();
        Profile held = publishedParts.computeIfAbsent(
                own.stream().map(part -> part.read().listing()).collect(Collectors.toSet()),
                builds -> withNames(whole, names(sum(own))));
        if (!stoppedEarly(size(own), () -> sum(own), held, whole)) {
            return false;
        }
        // The published counts of code that programs share may all be another program's.
        Set<String> names = names(held);
        names.removeAll(
                names(sum(day.stream().filter(part -> !own.contains(part)).toList())));
        Profile unshared = withNames(sum(own), names);
        return stoppedEarly(size(unshared), () -> unshared, withNames(held, names), whole);
    }

    /** Published counts can be on another scale, or from an odd day, so most methods must have stopped running too. */
    private static boolean stoppedEarly(double size, Supplier<Profile> run, Profile held, Profile whole) {
        return size(held) >= MINOR_PROGRAM * size(whole)
                && shortfall(size, run, new Reference("", size(held), () -> held)) != null
                && 2 * methodsRun(run.get()) < methodsRun(held);
    }

    private static Profile withNames(Profile profile, Set<String> names) {
        return profile.filter(method -> names.contains(method.name()));
    }

    private static long methodsRun(Profile profile) {
        return profile.methods().stream()
                .filter(method -> method.counts().total() > 0)
                .count();
    }

    private static Set<String> names(Profile profile) {
        Set<String> names = new HashSet<>();
        profile.methods().forEach(method -> names.add(method.name()));
        return names;
    }

    private boolean isAccepted(LocalDate date, List<Part> day) {
        LocalDate accepted = options.acceptedDay;
        List<Part> model = accepted == null || date.isBefore(accepted)
                ? null
                : recent.days().get(accepted);
        return model != null && size(day) > 0 && (date.equals(accepted) || overlap(sum(day), sum(model)) >= SAME_SHAPE);
    }

    /** A day is measured against the programs that it has. If they are all new, it is measured against the others. */
    private Reference usualFor(Set<Program> present) {
        boolean known = present.stream()
                .anyMatch(
                        program -> Objects.requireNonNull(history.get(program)).size() > 1);
        return reference(
                known ? usual(present) : median(List.copyOf(recent.days().values())));
    }

    private List<Part> usual(Collection<Program> some) {
        return some.stream()
                .flatMap(program -> median(Objects.requireNonNull(history.get(program))).stream())
                .toList();
    }

    /** Of two middle days the larger is taken, since runs fail by being small. */
    private static List<Part> median(List<List<Part>> days) {
        return days.stream()
                .sorted(Comparator.comparingDouble(FailedRuns::size))
                .toList()
                .get(days.size() / 2);
    }

    private static Reference reference(List<Part> usual) {
        return new Reference("a usual day", size(usual), () -> sum(usual));
    }

    private static Reference reference(ProfileSource published, Profile sum, double part) {
        Profile whole = Unreachable.without(published.read());
        Profile common = whole;
        if (whole.header().toolchain().listsAllCode()) {
            Profile shared = withNames(whole, names(sum));
            common = shared.total() > 0 ? shared : whole;
        }
        Profile compared = common;
        return new Reference(published.name(), part * size(compared), () -> compared);
    }

    private @Nullable Shortfall shortfall(List<Part> day, double part, ProfileSource held) {
        // The published samples are those of a whole window.
        double share = part / (held.header().toolchain().sampled() ? options.blendDays : 1);
        if (!(size(day) < SMALL * share * size(held.read()))) {
            return null;
        }
        Profile sum = sum(day);
        return shortfall(size(day), () -> sum, reference(held, sum, share));
    }

    private static @Nullable Shortfall shortfall(List<Part> parts, Reference reference) {
        return shortfall(size(parts), () -> sum(parts), reference);
    }

    private static @Nullable Shortfall shortfall(double size, Supplier<Profile> profile, Reference reference) {
        if (size > 0 && !(size < SMALL * reference.size)) {
            return null;
        }
        double overlap = size == 0 ? 0 : overlap(profile.get(), reference.profile.get());
        boolean same = overlap >= SAME_SHAPE
                && (size >= FEWEST_SAMPLES
                        || !reference.profile.get().header().toolchain().sampled());
        return same ? null : new Shortfall(size, reference, overlap);
    }

    /** Returns the overlap as a part of what chance leaves. An edited method is compared by its total. */
    private static double overlap(Profile a, Profile b) {
        ProfileDiff diff = ProfileDiff.of(a, b);
        double overlap = diff.overlap();
        for (MethodChange change : diff.changes()) {
            overlap += change.status() == Status.MATCHED ? 0 : Math.min(change.shareA(), change.shareB());
        }
        double left =
                1 - diff.details().samplingGap().map(SamplingGap::expected).orElse(0.0);
        return left > 0 ? Math.min(1, overlap / left) : 0;
    }

    private static Profile sum(List<Part> parts) {
        return Unreachable.without(ArmOrder.sum(parts.stream().map(Part::source).toList()));
    }

    private static double size(List<Part> parts) {
        return Weights.sum(parts, Part::total);
    }

    private static double size(Profile profile) {
        return profile.total() / Holder.unit(profile);
    }
}
