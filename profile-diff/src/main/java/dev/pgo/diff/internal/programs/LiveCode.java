package dev.pgo.diff.internal.programs;

import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which records belong to code that still exists, as far as the runs of some days show. */
public final class LiveCode {
    /** A build, with the runs' profile before and after it was carried onto that. */
    public record Onto(BuildCode build, Profile trained, Profile carried) {}

    /** What the runs say of a record. */
    public enum State {
        /** A run of the newest day lists it. */
        CURRENT,
        /** Its program or library has no file on the newest day. */
        ABSENT,
        /** Every program that listed it has been rebuilt without it. */
        GONE,
        /** No run lists it. */
        UNKNOWN
    }

    private final Listings dictionary;
    private final List<Listing> current = new ArrayList<>();
    private final BitSet absent = new BitSet();
    private final BitSet beforeWindow = new BitSet();
    private final BitSet earlier = new BitSet();
    private final BitSet returned = new BitSet();
    private final Set<String> builtNames = new HashSet<>();
    private @Nullable Onto onto;

    /**
     * Looks at the programs of at least one run.
     *
     * @param window the first day that is blended
     * @param isLongAgo tells the days so long past that a program which ran on that day alone was an accident
     */
    public LiveCode(Programs programs, LocalDate window, Predicate<LocalDate> isLongAgo) {
        List<LocalDate> dates = programs.all().stream()
                .flatMap(program -> program.days.stream().map(Program.Day::date))
                .sorted()
                .toList();
        dictionary = programs.all().get(0).last().listing().dictionary;
        for (Program program : programs.all()) {
            Program.Day last = program.last();
            if (last.date().equals(dates.get(dates.size() - 1))) {
                current.add(last.listing());
            } else if (program.days.size() == 1 && last.date().isAfter(dates.get(0)) && isLongAgo.test(last.date())) {
                earlier.or(last.listing().versions());
            } else {
                absent.or(last.listing().versions());
                if (last.date().isBefore(window)) {
                    beforeWindow.or(last.listing().versions());
                }
            }
            if (dictionary.toolchain().listsAllCode()) {
                follow(program);
            }
        }
    }

    /** Lets a build that the runs' counts were carried onto overrule them, and returns this object. */
    public LiveCode carried(@Nullable Onto account) {
        onto = account;
        if (account != null) {
            account.build().shapes().forEach(shape -> builtNames.add(shape.name()));
        }
        return this;
    }

    /** Returns whether carrying moved a method's counters although its name and schema stayed. */
    public boolean wasRecounted(MethodProfile fresh) {
        MethodProfile trained = onto == null ? null : find(onto.trained(), fresh.shape());
        return trained != null
                && !Arrays.equals(trained.counts().values(), fresh.counts().values());
    }

    private @Nullable State inBuild(MethodShape record) {
        if (onto == null) {
            return null;
        }
        boolean carried = find(onto.carried(), record) != null;
        if (onto.build().find(record) != null) {
            return carried ? State.CURRENT : State.ABSENT;
        }
        boolean refused = dictionary.toolchain().has(Trait.REFUSES_OTHER_SCHEMAS) && builtNames.contains(record.name());
        return refused || (!carried && find(onto.trained(), record) != null) ? State.GONE : null;
    }

    private static @Nullable MethodProfile find(Profile profile, MethodShape record) {
        int index = Collections.binarySearch(profile.methods(), new MethodProfile(Counts.zero(record)));
        return index < 0 ? null : profile.methods().get(index);
    }

    private void follow(Program program) {
        BitSet vanished = new BitSet();
        BitSet missed = new BitSet();
        for (int i = 1; i < program.days.size(); i++) {
            Listing before = program.days.get(i - 1).listing();
            Listing after = program.days.get(i).listing();
            if (!before.equals(after)) {
                earlier.or(before.versions());
                returned.or(Listing.both(vanished, after.versions()));
                BitSet now = before.vanishedIn(after);
                vanished.or(now);
                // What has come back once is in a library that only some runs load.
                missed.or(before.shrinksIn(after) ? now : Listing.both(now, returned));
                missed.or(before.inObjectsMissingFrom(after));
                missed.andNot(after.versions());
            }
        }
        absent.or(missed);
        beforeWindow.or(missed);
    }

    /** Returns whether all runs list the same code, so that a record is current exactly if their sum has it. */
    public boolean isUnchanged() {
        return absent.isEmpty() && earlier.isEmpty();
    }

    /** Returns whether methods have left a program's listing and come back. */
    public boolean comesAndGoes() {
        return !returned.isEmpty();
    }

    /** Returns whether a program that has no file on the newest day lists a record, whether or not another does too. */
    public boolean isInAbsentProgram(MethodShape record) {
        State known = inBuild(record);
        return known == State.ABSENT || (known != State.GONE && !absent.isEmpty() && has(absent, record));
    }

    /** Returns whether a record's blended counts lack those of a program that has no file in the whole window. */
    public boolean isIncomplete(MethodShape record) {
        return !beforeWindow.isEmpty() && has(beforeWindow, record);
    }

    /** Returns what the runs say of a record. */
    public State of(MethodShape record) {
        State known = inBuild(record);
        if (known != null) {
            return known;
        }
        if (current.size() > 1) {
            Listing all = Listing.union(List.copyOf(current));
            current.clear();
            current.add(all);
        }
        if (has(current.get(0).versions(), record)) {
            return State.CURRENT;
        }
        return has(absent, record) ? State.ABSENT : has(earlier, record) ? State.GONE : State.UNKNOWN;
    }

    private boolean has(BitSet versions, MethodShape record) {
        return dictionary
                .versionsOf(record.name())
                .anyMatch(version -> version.schema() == record.schema() && versions.get(version.number()));
    }
}
