package dev.pgo.benchmarks.flips;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The odds that clang gave each branch, which {@code -pgo-emit-branch-prob} adds to its log. */
final class BranchOdds {
    private static final Pattern RECORD = Pattern.compile(
            "Pass: +pgo-instrumentation.*?(Line: \\d+,\\s+Column: \\d+).*?Function: +(\\S+)"
                    + ".*?0x(\\p{XDigit}+) / 0x80000000 .*?total count : (\\d+)",
            Pattern.DOTALL);

    private record Place(String function, String position, int copy) {}

    private record Odds(double rate, double count) {}

    private final Map<Place, Odds> branches = new HashMap<>();
    private final double total;

    BranchOdds(Path log, double total) throws IOException {
        this.total = total;
        for (String record : Files.readString(log).split("\n--- ", -1)) {
            Matcher found = RECORD.matcher(record);
            if (found.find()) {
                Odds odds = new Odds(Long.parseLong(found.group(3), 16) / 0x1p31, Double.parseDouble(found.group(4)));
                String position = found.group(1).replaceAll("\\s+", " ");
                int copy = 0;
                while (branches.putIfAbsent(new Place(found.group(2), position, copy), odds) != null) {
                    copy++;
                }
            }
        }
    }

    /** Returns the functions with a branch of at least that share that has another likely side, or lost or gained one. */
    Set<String> flipped(BranchOdds other, double share) {
        Set<String> functions = new HashSet<>();
        branches.forEach((place, a) -> {
            Odds b = other.branches.get(place);
            if (b != null
                    && Math.max(a.count / total, b.count / other.total) >= share
                    && ((a.rate - 0.5) * (b.rate - 0.5) < 0 || isOneSided(a) != isOneSided(b))) {
                functions.add(place.function);
            }
        });
        return functions;
    }

    private static boolean isOneSided(Odds odds) {
        return odds.rate == 0 || odds.rate == 1;
    }
}
