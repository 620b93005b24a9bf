package dev.pgo.diff.internal.programs;

import dev.pgo.diff.internal.programs.Listings.Version;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code that a profile lists: which version of which methods, without their counts.
 *
 * <p>LLVM and GCC list all code of a program, so there a listing is a build. The others list a part, and their profiles
 * are of one build if they agree on every unit of code that both have.
 */
public final class Listing {
    /** Every C program has one, so it tells programs apart by its code but not by its name. */
    public static final String MAIN = "main";

    /** Programs that share a library and differ in {@code main} are one only if it kept this much of its methods. */
    private static final double KEPT_WITH_ANOTHER_MAIN = 0.9;

    /** A listing that shrinks by more than this part has more likely missed a library or a program than deleted code. */
    private static final double MOST_DELETED = 0.1;

    /** With more distinct listings than this, a search for an edit would take too long for a warning. */
    private static final int MOST_COMPARED = 32;

    /**
     * How two builds of one program differ.
     *
     * @param methods sorted; at least one
     */
    public record Edit(Listing before, List<String> methods) {}

    final Listings dictionary;

    /** The main class or jar, or empty if the profile stores no command. */
    final String launched;

    private @Nullable Supplier<BitSet> pending;
    private BitSet versions = new BitSet();
    private final BitSet names = new BitSet();
    private final BitSet units = new BitSet();

    Listing(Listings dictionary, String launched, Supplier<BitSet> versions) {
        this.dictionary = dictionary;
        this.launched = launched;
        pending = versions;
    }

    static Listing union(Collection<Listing> listings) {
        Listing any = listings.iterator().next();
        return listings.size() == 1
                ? any
                : new Listing(any.dictionary, any.launched, () -> {
                    BitSet all = new BitSet();
                    listings.forEach(listing -> all.or(listing.versions()));
                    return all;
                });
    }

    /**
     * Returns the methods whose code differs between this listing and the first of some others that is another build of
     * the same program, or null if none is.
     */
    public @Nullable Edit editedSince(Collection<Listing> others) {
        for (Listing other : others.stream().limit(MOST_COMPARED).toList()) {
            if (!equals(other) && isSameProgramAs(other)) {
                BitSet replaced = namesOf(without(other.versions(), versions()));
                List<String> methods = each(without(versions, other.versions))
                        .filter(version -> replaced.get(version.nameNumber()))
                        .map(Version::name)
                        .distinct()
                        .sorted()
                        .toList();
                if (!methods.isEmpty()) {
                    return new Edit(other, methods);
                }
            }
        }
        return null;
    }

    private boolean isSameProgramAs(Listing other) {
        Toolchain toolchain = dictionary.toolchain();
        // There a schema also changes with the branches that ran, so that no edit can be told.
        return !toolchain.has(Trait.LISTS_ONLY_BRANCHES_THAT_RAN)
                && ((!toolchain.listsAllCode() && launched.equals(other.launched)) || other.likeness(this) > 0);
    }

    /** Returns how alike a later listing is, from 0 to just over 1. It is 0 if that is of another program. */
    double likeness(Listing later) {
        BitSet sameCode = both(versions(), later.versions());
        boolean otherMain = mains(versions) > 0 && mains(later.versions) > 0 && mains(sameCode) == 0;
        int main = otherMain ? 1 : 0;
        int renamed = renamedIn(later);
        int common = both(names, later.names).cardinality() + renamed - main;
        int before = names.cardinality() - main;
        int after = later.names.cardinality() - main;
        boolean sibling = otherMain && common < after && common < KEPT_WITH_ANOTHER_MAIN * before;
        if (2 * common <= Math.max(before, after) || sibling || (otherMain && sameCode.isEmpty() && renamed == 0)) {
            return 0;
        }
        return (common + sameCode.cardinality() / (1.0 + versions.cardinality())) / (before + after - common);
    }

    /** Returns whether a later listing has all of this one's methods, and the same {@code main}. */
    boolean isOnlyEditedIn(Listing later) {
        return mains(both(versions(), later.versions())) == mains(versions)
                && without(names, later.names).isEmpty();
    }

    /** Returns whether a later listing lacks so much that it has more likely missed a library than deleted code. */
    boolean shrinksIn(Listing later) {
        int size = versions().cardinality();
        return size - later.versions().cardinality() > Math.max(1, MOST_DELETED * size)
                || mains(later.versions) < mains(versions);
    }

    /** Returns the versions in object files of which a later listing has nothing, as when their program did not run. */
    BitSet inObjectsMissingFrom(Listing later) {
        BitSet missing = new BitSet();
        if (dictionary.toolchain().has(Trait.LISTS_WHOLE_OBJECTS)) {
            each(versions())
                    .filter(version -> !later.units().get(version.unit()))
                    .forEach(version -> missing.set(version.number()));
        }
        return missing;
    }

    /** Returns the versions that a later listing lacks, unless it has as many new versions of their name. */
    BitSet vanishedIn(Listing later) {
        Map<String, Integer> lost = new HashMap<>();
        BitSet left = without(versions(), later.versions());
        each(left).forEach(version -> lost.merge(version.name(), 1, Integer::sum));
        each(without(later.versions, versions)).forEach(version -> lost.merge(version.name(), -1, Integer::sum));
        BitSet vanished = new BitSet();
        each(left)
                .filter(version -> lost.getOrDefault(version.name(), 0) > 0)
                .forEach(version -> vanished.set(version.number()));
        return vanished;
    }

    /** Returns whether two listings have the same versions in those of some units that both list. */
    boolean agreesWith(Listing other, BitSet among) {
        BitSet differing = (BitSet) versions().clone();
        differing.xor(other.versions());
        BitSet shared = both(both(units, other.units), among);
        return each(differing).noneMatch(version -> shared.get(version.unit()));
    }

    /** Returns whether this listing would have a method if its build did. */
    boolean rulesOut(String name) {
        versions();
        Toolchain toolchain = dictionary.toolchain();
        return dictionary
                .versionsOf(name)
                .anyMatch(version -> !names.get(version.nameNumber())
                        && (toolchain.listsAllCode()
                                || (toolchain.has(Trait.LISTS_WHOLE_CLASSES) && units.get(version.unit()))));
    }

    BitSet versions() {
        if (pending != null) {
            versions = pending.get();
            pending = null;
            each(versions).forEach(version -> {
                names.set(version.nameNumber());
                units.set(version.unit());
            });
        }
        return versions;
    }

    BitSet units() {
        versions();
        return units;
    }

    /** Counts the methods that are in both only once hashes and folders are taken out of their names. */
    private int renamedIn(Listing later) {
        Map<String, Integer> free = new HashMap<>();
        onlyHere(later).forEach(key -> free.merge(key, 1, Integer::sum));
        int renamed = 0;
        for (String key : free.isEmpty() ? List.<String>of() : later.onlyHere(this)) {
            renamed += free.merge(key, -1, Integer::sum) >= 0 ? 1 : 0;
        }
        return renamed;
    }

    private List<String> onlyHere(Listing other) {
        return each(without(versions, other.versions))
                .filter(version -> !other.names.get(version.nameNumber()))
                .map(version -> dictionary.key(version.name()))
                .toList();
    }

    private long mains(BitSet among) {
        return dictionary
                .versionsOf(MAIN)
                .filter(version -> among.get(version.number()))
                .count();
    }

    private BitSet namesOf(BitSet some) {
        BitSet found = new BitSet();
        each(some).forEach(version -> found.set(version.nameNumber()));
        return found;
    }

    private Stream<Version> each(BitSet some) {
        return some.stream().mapToObj(dictionary::version);
    }

    static BitSet both(BitSet a, BitSet b) {
        BitSet both = (BitSet) a.clone();
        both.and(b);
        return both;
    }

    static BitSet without(BitSet a, BitSet b) {
        BitSet rest = (BitSet) a.clone();
        rest.andNot(b);
        return rest;
    }
}
