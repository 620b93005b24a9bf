package dev.pgo.merge;

import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unreachable;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.MergeResult.LeftOut;
import dev.pgo.merge.MergeResult.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Makes passes over the inputs of one merge, and keeps the list of those that fall out on the way. */
final class Passes {
    private record Loaded(Part part, Profile profile) {}

    private final MergeOptions options;
    private final List<LeftOut> leftOut = new ArrayList<>();
    private boolean skipBad;
    private String verb = "";
    private int done;
    private int total;

    Passes(MergeOptions options) {
        this.options = options;
        skipBad = options.skipBad;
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
        each(parts, Passes::dated, (part, dated) -> good.add(dated));
        return good;
    }

    /** Hands each good profile to the action in turn, and returns their parts with dates and totals. */
    List<Part> read(List<Part> parts, BiConsumer<Part, Profile> action) {
        List<Part> good = new ArrayList<>();
        each(parts, this::load, (part, loaded) -> {
            action.accept(loaded.part, loaded.profile);
            good.add(loaded.part);
        });
        return good;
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

    private <T> void each(List<Part> parts, Function<Part, T> load, BiConsumer<Part, T> action) {
        try (ReadAhead<Part, T> ahead = new ReadAhead<>(parts, options.threads, load)) {
            for (Part part : parts) {
                options.progress.update(verb, done++, total);
                T loaded;
                try {
                    loaded = ahead.next();
                } catch (ProfileException e) {
                    if (!skipBad) {
                        throw e;
                    }
                    leaveOut(part, Reason.BAD, String.valueOf(e.getMessage()));
                    continue;
                }
                action.accept(part, loaded);
            }
            options.progress.update(verb, done, total);
        }
    }

    private Loaded load(Part part) {
        Profile profile = part.source().read();
        List<String> unreachable = Unreachable.in(profile);
        // A plain sum stays exact. Where totals set the weights, one such count would set them all.
        if (!unreachable.isEmpty() && (options.blendDays > 0 || options.normalize)) {
            profile = Unreachable.without(profile);
        }
        // A file that a running service rewrites between passes keeps the date by which it was chosen.
        Part described = part.when() == null ? part.described(profile.header()) : part;
        return new Loaded(described.weighed(profile.total(), unreachable), profile);
    }

    private static Part dated(Part part) {
        Part dated = part.described(part.source().header());
        if (dated.when() == null) {
            throw new ProfileException(
                            part.name() + ": the profile has no stored time, so a blend cannot tell its day",
                            "Put a date such as 2026-03-02 or 20260302 in the name of the file or of its folder, or store one with"
                                    + " 'pgo convert --time YYYY-MM-DD INPUT -o OUTPUT.prof'.")
                    .of(part.name());
        }
        return dated;
    }
}
