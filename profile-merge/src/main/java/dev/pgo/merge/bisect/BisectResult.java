package dev.pgo.merge.bisect;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.stats.Interval;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a bisect found.
 *
 * @param outcome how it ended
 * @param culprits in the order found; none unless the outcome is {@link Outcome#conclusive()}
 * @param steps how many distinct mixes the judge was given
 * @param runs how often it was asked
 * @param differing how many methods have different records
 * @param scale the factor that brought GOOD's counts to BAD's scale
 * @param levels the judge's numbers, if it measured
 * @param differences what differs inside each culprit, by name, largest first
 * @param diff GOOD against BAD, both at the scale of the differences
 * @param repaired BAD with the culprits' records from GOOD
 */
public record BisectResult(
        Outcome outcome,
        List<Culprit> culprits,
        int steps,
        int runs,
        int differing,
        double scale,
        @Nullable Levels levels,
        Map<String, List<Difference>> differences,
        ProfileDiff diff,
        Profile repaired) {
    /** How a bisect ends. */
    public enum Outcome {
        /** BAD is good without the culprits. */
        FOUND,
        /** What the culprits, if any, leave unexplained is spread over many methods. */
        SPREAD,
        /** The judge could not tell on the mixes that would have narrowed the rest down. */
        UNDECIDED,
        /** No record differs. */
        EQUAL_PROFILES,
        /** The judge could not tell on GOOD or on BAD. */
        END_UNTESTABLE,
        /** The judge failed GOOD. */
        GOOD_FAILS,
        /** The judge passed BAD. */
        BAD_PASSES,
        /** The numbers of GOOD and BAD do not differ beyond their noise. */
        SAME_LEVEL,
        /** The judge both passed and failed one mix. */
        FLAKY,
        /** The judge's numbers for the same mixes kept moving, in each attempt at a search. */
        DRIFTING;

        /** Returns whether the judge tells GOOD from BAD, so that the search means something. */
        public boolean conclusive() {
            return this == FOUND || this == SPREAD || this == UNDECIDED;
        }
    }

    /**
     * A smallest set of methods whose records from BAD turn GOOD bad.
     *
     * @param methods their names
     * @param share what these records alone cost, as a part of the gap between GOOD and BAD; null unless measured
     */
    public record Culprit(List<String> methods, @Nullable Interval share) {
        /** Copies the list. */
        public Culprit {
            methods = List.copyOf(methods);
        }
    }

    /**
     * The means of a judge's numbers.
     *
     * @param noise the standard deviation of one measurement
     * @param left the part of the gap that the repaired profile still has; null if that was not measured
     */
    public record Levels(
            double good, double bad, double noise, @Nullable Interval left) {}

    /**
     * One count that differs between a method's records in GOOD and in BAD, both at BAD's scale.
     *
     * @param kind what is counted
     * @param place the counter's index, or the offset of the site or branch
     * @param site the kind of a site; otherwise null
     * @param value the type, target or number that a site saw; otherwise empty
     * @param source name of the source file, or empty
     * @param line source line, or 0 if unknown
     * @param sampledAt its place in a sample profile; otherwise null
     * @param odds those of a branch; otherwise null
     */
    public record Difference(
            Kind kind,
            int place,
            @Nullable SiteKind site,
            String value,
            String source,
            int line,
            @Nullable Place sampledAt,
            double good,
            double bad,
            @Nullable Odds odds) {
        /**
         * The side of a branch that gained most from GOOD to BAD.
         *
         * @param toLine where that side leads, or 0 if unknown
         * @param moved how many of the branch's counts went another way
         */
        public record Odds(int toLine, double good, double bad, double moved) {}

        /** What a difference counts. */
        public enum Kind {
            /** All counters of a schema that BAD lacks. */
            ONLY_IN_GOOD,
            /** All counters of a schema that GOOD lacks. */
            ONLY_IN_BAD,
            COUNTER,
            /** How often the method was entered. With code, this and the branches take the place of the counters. */
            ENTRIES,
            /** One side of a branch. */
            BRANCH,
            /** One value at a site. */
            SITE
        }

        double size() {
            return odds == null ? Math.abs(bad - good) : odds.moved;
        }
    }

    /** Copies the collections. */
    public BisectResult {
        culprits = List.copyOf(culprits);
        differences = Map.copyOf(differences);
    }

    /** Returns the methods of all culprits. */
    public List<String> names() {
        return culprits.stream().flatMap(set -> set.methods().stream()).toList();
    }

    /** Returns what differs inside a culprit, largest first. */
    public List<Difference> inside(String name) {
        return differences.getOrDefault(name, List.of());
    }

    /** Returns the decisions in a method that a compiler would take differently. */
    public List<Flip> flips(String name) {
        return diff.flips().stream().filter(flip -> flip.method().equals(name)).toList();
    }
}
