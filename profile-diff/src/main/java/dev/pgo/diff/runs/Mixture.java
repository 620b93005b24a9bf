package dev.pgo.diff.runs;

import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.diff.internal.programs.Listings;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A sign that profiles which are taken as runs of one program are not. A {@link Watch} finds them.
 *
 * @param first the name of one profile
 * @param second the name of a later one that differs from it
 * @param method one whose code differs between the two, or empty for {@link Kind#COMMANDS}
 */
public record Mixture(Kind kind, String first, String second, String method) {
    /** What differs. */
    public enum Kind {
        /** A method has other code in two of the profiles. Moved lines alone do not count. */
        BUILDS,
        /** Two of them record other commands. */
        COMMANDS
    }

    /** Looks at profiles while other code reads them, in any order and on any thread. Its memory follows the methods. */
    public static final class Watch {
        private final List<ProfileSource> profiles;
        private final BitSet seen = new BitSet();
        private final Listings listings = new Listings();
        // Each listing and each command, with the first profile that has it.
        private final Map<Listing, Integer> code = new HashMap<>();
        private final Map<List<String>, Integer> commands = new HashMap<>();

        /** Watches the given profiles. */
        public Watch(List<ProfileSource> profiles) {
            this.profiles = List.copyOf(profiles);
        }

        /** Returns the sources to read in place of the given ones. */
        public List<ProfileSource> sources() {
            return profiles.size() < 2
                    ? profiles
                    : IntStream.range(0, profiles.size())
                            .<ProfileSource>mapToObj(
                                    index -> profiles.get(index).map(profile -> see(index, profile)))
                            .toList();
        }

        /** Returns at most one finding of each kind, among the profiles that were read. */
        public synchronized List<Mixture> found() {
            List<Mixture> found = new ArrayList<>();
            List<Listing> inOrder = code.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .toList();
            for (int i = 1; i < inOrder.size() && found.isEmpty(); i++) {
                Listing.Edit edit = inOrder.get(i).editedSince(inOrder.subList(0, i));
                if (edit != null) {
                    List<Integer> both = Arrays.asList(code.get(edit.before()), code.get(inOrder.get(i)));
                    found.add(of(Kind.BUILDS, both, edit.methods().get(0)));
                }
            }
            if (commands.size() > 1) {
                found.add(of(Kind.COMMANDS, commands.values(), ""));
            }
            return found;
        }

        private Mixture of(Kind kind, Collection<Integer> indices, String method) {
            List<Integer> sorted = indices.stream().sorted().toList();
            return new Mixture(
                    kind,
                    profiles.get(sorted.get(0)).name(),
                    profiles.get(sorted.get(1)).name(),
                    method);
        }

        private synchronized Profile see(int index, Profile profile) {
            if (seen.get(index)) {
                return profile;
            }
            seen.set(index);
            if (!profile.header().command().isEmpty()) {
                commands.merge(profile.header().command(), index, Math::min);
            }
            code.merge(listings.of(profile), index, Math::min);
            return profile;
        }
    }
}
