package dev.pgo.interop.internal.gcc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds a build's objects in a profile. Their paths agree only at the end: {@code build/src/util.gcno} may have its
 * counts at {@code src/util.gcda} or at {@code home/ci/build/src/util.gcda}.
 */
final class ObjectPaths {
    /**
     * Two objects with one file name.
     *
     * @param commonEnd the length of the whole names with which both paths end
     * @param commonIdents how many functions they share
     */
    private record Match(String inBuild, String inProfile, int commonEnd, long commonIdents) {
        /** Returns the path in the profile of another object, if it lies below the same folder of the build. */
        String translate(String object) {
            int buildRoot = inBuild.length() - commonEnd;
            return object.regionMatches(0, inBuild, 0, buildRoot)
                    ? inProfile.substring(0, inProfile.length() - commonEnd) + object.substring(buildRoot)
                    : "";
        }
    }

    private static final Comparator<Match> BEST_FIRST = Comparator.comparingInt(Match::commonEnd)
            .thenComparingLong(Match::commonIdents)
            .reversed()
            .thenComparing(Match::inBuild)
            .thenComparing(Match::inProfile);

    private ObjectPaths() {}

    /**
     * Returns the name that each of a build's objects has in a profile, or would have if it had run. An object of which
     * that cannot be told is left out.
     *
     * @param build the idents of each object's functions, as {@code profile} has them too
     */
    static Map<String, String> find(Map<String, Set<Integer>> build, Map<String, Set<Integer>> profile) {
        Map<String, List<String>> byFileName =
                profile.keySet().stream().collect(Collectors.groupingBy(ObjectPaths::fileName));
        List<Match> matches = new ArrayList<>();
        build.forEach((object, idents) -> {
            for (String other : byFileName.getOrDefault(fileName(object), List.of())) {
                long common = profile.getOrDefault(other, Set.of()).stream()
                        .filter(idents::contains)
                        .count();
                matches.add(new Match(object, other, commonEnd(object, other), common));
            }
        });
        // A file name alone proves nothing: a program may have a util.c in each of its folders.
        matches.removeIf(match -> match.commonIdents == 0);
        matches.sort(BEST_FIRST);
        Map<String, String> found = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (Match match : matches) {
            if (!found.containsKey(match.inBuild) && taken.add(match.inProfile)) {
                found.put(match.inBuild, match.inProfile);
            }
        }
        for (String object : matches.isEmpty() ? Collections.<String>emptySet() : build.keySet()) {
            String translated = matches.get(0).translate(object);
            if (!found.containsKey(object) && !translated.isEmpty() && taken.add(translated)) {
                found.put(object, translated);
            }
        }
        return found;
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static int commonEnd(String a, String b) {
        String rooted = "/" + b;
        int slash = a.indexOf('/');
        while (slash >= 0 && !rooted.endsWith(a.substring(slash))) {
            slash = a.indexOf('/', slash + 1);
        }
        return slash < 0 ? 0 : a.length() - slash - 1;
    }
}
