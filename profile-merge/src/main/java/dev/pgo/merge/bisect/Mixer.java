package dev.pgo.merge.bisect;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.bisect.BisectResult.Difference;
import dev.pgo.merge.internal.WholeFactors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes mixes of two profiles. The methods whose records differ are numbered, the likeliest culprit first, and a mix is
 * the set of those that take BAD's records. A method is a name, as it is to the compiler that looks its record up.
 */
final class Mixer {
    private record Suspect(String name, List<MethodProfile> good, List<MethodProfile> bad) {}

    final ProfileDiff diff;
    final double scale;
    private final Profile bad;
    private final Header header;
    private final List<MethodProfile> equal = new ArrayList<>();
    private final List<Suspect> suspects = new ArrayList<>();

    Mixer(ProfileSource goodSource, ProfileSource badSource) {
        Profile good = sound(goodSource);
        Profile given = sound(badSource);
        HeaderSum.requireComparable(goodSource.name(), good.header(), badSource.name(), given.header());
        double growth = growth(good, given);
        double multiple = WholeFactors.toMeet(given.header().toolchain(), growth);
        bad = given.scaled(multiple);
        scale = growth * multiple;
        diff = ProfileDiff.of(atScale(goodSource.name(), good, scale), atScale(badSource.name(), given, multiple));
        boolean phased = good.header().phases().equals(bad.header().phases());
        header = header(good.header(), bad.header(), phased);

        Map<String, List<MethodProfile>> inGood = byName(good, phased);
        Map<String, List<MethodProfile>> inBad = byName(bad, phased);
        Set<String> names = new TreeSet<>(inGood.keySet());
        names.addAll(inBad.keySet());
        for (String name : names) {
            List<MethodProfile> before = inGood.getOrDefault(name, List.of());
            List<MethodProfile> after = inBad.getOrDefault(name, List.of());
            List<MethodProfile> scaled = before.stream().map(this::scaled).toList();
            if (before.equals(after) || scaled.equals(after)) {
                equal.addAll(after);
            } else {
                suspects.add(new Suspect(name, scaled, after));
            }
        }
        Map<String, Double> moved = new HashMap<>();
        suspects.forEach(suspect -> moved.put(
                suspect.name,
                Differences.between(suspect.good, suspect.bad).stream()
                        .mapToDouble(Difference::size)
                        .sum()));
        suspects.sort(Comparator.comparingDouble(suspect -> -moved.getOrDefault(suspect.name, 0.0)));
    }

    /** Such a count would reach the compiler in the mixes, and mending it here could hide the very culprit. */
    private static Profile sound(ProfileSource source) {
        Profile profile = source.read();
        List<String> damaged = Unreachable.in(profile);
        if (!damaged.isEmpty()) {
            throw new ProfileException(
                    source.name() + ": " + damaged.get(0) + " has a count that no run could reach",
                    "That makes a compiler take all other code for cold. Collect the profile again, or mend it with"
                            + " 'pgo convert'.");
        }
        return profile;
    }

    int size() {
        return suspects.size();
    }

    String name(int suspect) {
        return suspects.get(suspect).name;
    }

    List<Difference> inside(int suspect) {
        return Differences.between(suspects.get(suspect).good, suspects.get(suspect).bad);
    }

    Profile mix(BitSet fromBad) {
        List<MethodProfile> methods = new ArrayList<>(equal);
        for (int i = 0; i < suspects.size(); i++) {
            methods.addAll(fromBad.get(i) ? suspects.get(i).bad : suspects.get(i).good);
        }
        return Profile.of(header, methods, bad.skipped());
    }

    /** Returns BAD's header, with what a writer needs to know of the names that only GOOD has. */
    private static Header header(Header good, Header bad, boolean phased) {
        HeaderSum sum = new HeaderSum();
        sum.add("", good, 1);
        sum.add("", bad, 1);
        Header both = sum.toBuilder().build();
        Map<String, String> checked = new HashMap<>(good.facts().table(Facts.CHECKED));
        checked.putAll(bad.facts().table(Facts.CHECKED));
        return bad.toBuilder()
                .dialect(both.dialect())
                .facts(both.facts().with(Facts.CHECKED, checked))
                .phases(phased ? bad.phases() : List.of())
                .build();
    }

    /** Takes the median, so that the records which differ only in scale come out equal, and are no suspects. */
    private static double growth(Profile good, Profile bad) {
        Scale scale = new Scale(good, bad);
        for (MethodChange method : ProfileDiff.of(good, bad).methods()) {
            if (method.a() != null && method.b() != null) {
                scale.add(method.a().counts().total(), method.b().counts().total());
            }
        }
        return scale.median();
    }

    /** Returns a profile at the scale of the mixes. Its header tells by how much, since scaling adds no evidence. */
    private static ProfileSource atScale(String name, Profile profile, double factor) {
        Header header = profile.header();
        double worth = header.runs() == 0 ? 1 : header.runsWorth();
        Header scaled = header.toBuilder()
                .runs(Math.max(1, header.runs()))
                .scaledRuns(worth * factor)
                .build();
        return ProfileSource.of(
                name, factor == 1 ? profile : profile.scaled(factor).withHeader(scaled));
    }

    private static Map<String, List<MethodProfile>> byName(Profile profile, boolean phased) {
        Map<String, List<MethodProfile>> byName = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            byName.computeIfAbsent(method.name(), name -> new ArrayList<>(1))
                    .add(phased ? method : new MethodProfile(method.counts()));
        }
        return byName;
    }

    private MethodProfile scaled(MethodProfile method) {
        return method.scaled(scale);
    }
}
