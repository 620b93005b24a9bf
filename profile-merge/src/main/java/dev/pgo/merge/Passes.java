package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.diff.internal.programs.Listings;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.MergeResult.LeftOut;
import dev.pgo.merge.MergeResult.Reason;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes passes over the inputs of one merge, and keeps the list of those that fall out on the way. */
final class Passes {
    private record Loaded(Profile profile, List<String> unreachable) {}

    private final MergeOptions options;
    private final List<LeftOut> leftOut = new ArrayList<>();
    private final Listings listings = new Listings();
    private String firstName = "";
    private @Nullable Header first;
    private boolean skipBad;
    private String verb = "";
    private int done;
    private int total;

    Passes(MergeOptions options) {
        this.options = options;
        skipBad = options.skipBad;
        if (options.published != null) {
            firstName = options.published.name();
            first = options.published.header();
        }
    }

    /** Starts to report the progress of a pass over so many inputs. */
    void begin(String passVerb, int inputs) {
        verb = passVerb;
        done = 0;
        total = inputs;
    }

    /** Skips no more inputs: once weights are set, one that went bad would falsify them. */
    void stopSkipping() {
        skipBad = false;
    }

    /** Reads the headers alone, and returns the good parts with their dates. A part without one is bad. */
    List<Part> date(List<Part> parts) {
        List<Part> good = new ArrayList<>();
        each(parts, this::dated, (part, dated) -> good.add(dated), this::skip);
        return good;
    }

    /** Hands each good profile to the action in turn, and returns their parts with dates and totals. */
    List<Part> read(List<Part> parts, BiConsumer<Part, Profile> action) {
        List<Part> good = new ArrayList<>();
        each(
                parts,
                Passes::load,
                (part, loaded) -> {
                    Part known = described(part, loaded);
                    action.accept(known, loaded.profile);
                    good.add(known);
                },
                this::skip);
        return good;
    }

    /** Returns the parts, with dates and totals, that can be read and go with those read so far. */
    List<Part> readIfSound(List<Part> parts) {
        List<Part> good = new ArrayList<>();
        each(
                parts,
                Passes::load,
                (part, loaded) -> {
                    if (HeaderSum.areComparable(Objects.requireNonNull(first), loaded.profile.header())) {
                        good.add(described(part, loaded));
                    }
                },
                (part, fault) -> {});
        return good;
    }

    /** Returns the toolchain of the inputs, of which one must have been read. */
    Toolchain toolchain() {
        return Objects.requireNonNull(first).toolchain();
    }

    void leaveOut(Part part, Reason reason, String detail) {
        leftOut.add(new LeftOut(part.name(), reason, detail));
    }

    List<LeftOut> leftOut() {
        leftOut.sort(Comparator.comparing(LeftOut::name));
        return leftOut;
    }

    /** Returns the parts, unless there are none. */
    List<Part> requireSome(List<Part> parts) {
        if (!parts.isEmpty()) {
            return parts;
        }
        for (LeftOut input : leftOut()) {
            if (input.reason() == Reason.BAD) {
                throw new ProfileException("nothing to merge: no good input is left", input.detail());
            }
        }
        throw new ProfileException("nothing to merge", "Give at least one profile.");
    }

    private <T> void each(
            List<Part> parts,
            Function<Part, T> load,
            BiConsumer<Part, T> action,
            BiConsumer<Part, ProfileException> onFault) {
        try (ReadAhead<Part, T> ahead = new ReadAhead<>(parts, options.threads, load)) {
            for (Part part : parts) {
                options.progress.update(verb, done++, total);
                T loaded;
                try {
                    loaded = ahead.next();
                } catch (ProfileException e) {
                    onFault.accept(part, e);
                    continue;
                }
                action.accept(part, loaded);
            }
            options.progress.update(verb, done, total);
        }
    }

    private void skip(Part part, ProfileException fault) {
        if (!skipBad) {
            throw fault;
        }
        leaveOut(part, Reason.BAD, String.valueOf(fault.getMessage()));
    }

    private static Loaded load(Part part) {
        Profile profile = part.source().read();
        List<String> unreachable = Unreachable.in(profile);
        return new Loaded(unreachable.isEmpty() ? profile : Unreachable.without(profile), unreachable);
    }

    private Part described(Part part, Loaded loaded) {
        Header header = loaded.profile.header();
        if (first == null) {
            firstName = part.name();
            first = header;
        }
        HeaderSum.requireComparable(firstName, first, part.name(), header);
        // A file that a running service rewrites between passes keeps the date and the build by which it was chosen.
        Listing listing = part.contents() == null
                ? listings.of(loaded.profile)
                : part.read().listing();
        return (part.when() == null ? part.described(header) : part)
                .with(new Part.Contents(loaded.profile.total(), loaded.unreachable, listing));
    }

    private Part dated(Part part) {
        Part dated = part.described(part.source().datedHeader());
        if (dated.when() == null) {
            throw new ProfileException(
                            part.name() + ": the profile has no stored time, so a blend cannot tell its day",
                            "Put a date such as 2026-03-02 or 20260302 in the name of the file or of its folder, or store one with"
                                    + " 'pgo convert --time YYYY-MM-DD INPUT -o OUTPUT.prof'.")
                    .of(part.name());
        }
        LocalDate day = dated.day();
        if (options.asOf == null && day.isAfter(LocalDate.now(ZoneOffset.UTC).plusDays(1))) {
            throw new ProfileException(
                            part.name() + ": it is dated " + day
                                    + ", which is in the future, so it would be the only day of"
                                    + " every blend until then",
                            "Correct its date, or give the blend's last day with --as-of.")
                    .of(part.name());
        }
        return dated;
    }
}
