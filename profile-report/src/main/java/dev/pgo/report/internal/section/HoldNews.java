package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.plural;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.merge.hold.HoldAccount.Update.Move;
import dev.pgo.report.internal.words.Names;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The updates of a hold that tell one story, such as all the methods that have begun to run.
 *
 * @param updates the largest change first
 * @param before their published counts, as a share of the larger profile
 * @param now their fresh counts, as a share of the same
 */
record HoldNews(Kind kind, List<Update> updates, double before, double now) {
    /** A place is named if it has this much of a story's counts. */
    private static final double MOSTLY = 0.75;

    /** What happened, with its words for one method and for several. */
    enum Kind {
        STARTED("now runs", "now run"),
        MORE("runs more", "run more"),
        LESS("runs less", "run less"),
        STOPPED("no longer runs", "no longer run"),
        PATHS("takes other paths", "take other paths"),
        TARGETS("has other calls or values", "have other calls or values"),
        EDITED("was edited", "were edited"),
        ADDED("is new", "are new"),
        DELETED("was deleted", "were deleted"),
        REPLACED("had too few or damaged counts", "had too few or damaged counts"),
        RENAMED("was renamed or moved", "were renamed or moved"),
        MARKED("has another marker for hot or warm code", "have other markers for hot or warm code"),
        ALONG("is updated to agree with others", "are updated to agree with others");

        private final String one;
        private final String many;

        Kind(String one, String many) {
            this.one = one;
            this.many = many;
        }

        static Kind of(Update update, HoldAccount hold) {
            return switch (update.reason()) {
                case EDITED -> EDITED;
                case ADDED -> ADDED;
                case DELETED -> DELETED;
                case REPLACED -> REPLACED;
                case RENAMED, RELOCATED -> RENAMED;
                case MARKER -> MARKED;
                case NEIGHBOUR -> ALONG;
                case BRANCHES -> PATHS;
                case SITES -> TARGETS;
                case COUNTS -> {
                    Move move = Objects.requireNonNull(update.move());
                    boolean exact = !hold.diff().b().header().toolchain().sampled();
                    if (move.fresh() > move.published()) {
                        yield exact && move.published() == 0 ? STARTED : MORE;
                    }
                    yield exact && move.fresh() == 0 ? STOPPED : LESS;
                }
            };
        }

        /** Returns whether the same code behaves differently, which only the measurements can vouch for. */
        boolean isBehaviour() {
            return compareTo(TARGETS) <= 0;
        }
    }

    /** Returns the stories of a hold, the largest first. */
    static List<HoldNews> of(HoldAccount hold) {
        Map<Kind, List<Update>> byKind = hold.updates().stream()
                .sorted(comparingDouble(update -> -size(update, hold)))
                .collect(groupingBy(
                        update -> Kind.of(update, hold), () -> new EnumMap<>(Kind.class), Collectors.toList()));
        return byKind.entrySet().stream()
                .map(story -> new HoldNews(
                        story.getKey(),
                        story.getValue(),
                        story.getValue().stream()
                                .mapToDouble(update -> before(update, hold))
                                .sum(),
                        story.getValue().stream()
                                .mapToDouble(update -> now(update, hold))
                                .sum()))
                .sorted(comparingDouble(news -> -news.size(hold)))
                .toList();
    }

    /** Returns a method's published counts as a share of the larger profile, so that they compare with {@link #now}. */
    static double before(Update update, HoldAccount hold) {
        return update.publishedShare() * hold.diff().a().total() / larger(hold);
    }

    static double now(Update update, HoldAccount hold) {
        return update.freshShare() * hold.diff().b().total() * hold.scale() / larger(hold);
    }

    private static double larger(HoldAccount hold) {
        return Math.max(1, Math.max(hold.diff().a().total(), hold.diff().b().total() * hold.scale()));
    }

    /** Returns the share of the counts that an update changes for the compiler. */
    static double size(Update update, HoldAccount hold) {
        double most = Math.max(before(update, hold), now(update, hold));
        double change = Math.abs(now(update, hold) - before(update, hold));
        Move move = update.move();
        return switch (Kind.of(update, hold)) {
            case EDITED, REPLACED, MARKED -> most;
            case RENAMED, ALONG -> 0;
            case PATHS, TARGETS ->
                move != null && move.share()
                        ? Math.max(change, most * Math.abs(move.fresh() - move.published()))
                        : change;
            default -> change;
        };
    }

    double size(HoldAccount hold) {
        return updates.stream().mapToDouble(update -> size(update, hold)).sum();
    }

    /** Returns what happened, without the methods. */
    String what() {
        return updates.size() == 1 ? kind.one : kind.many;
    }

    /** Returns a clause such as "12 methods now run, mostly in regex.c". */
    String clause(HoldAccount hold) {
        String first = Names.shortestMethod(updates.get(0).name());
        if (updates.size() <= 2) {
            return (updates.size() == 1
                            ? first
                            : first + " and "
                                    + Names.shortestMethod(updates.get(1).name())) + " " + what();
        }
        return plural(updates.size(), "method") + " " + what()
                + place(hold).map(place -> ", mostly in " + place).orElse(", led by " + first);
    }

    /** Returns the class, file or package that has most of the story, unless it has most of the program too. */
    private Optional<String> place(HoldAccount hold) {
        Map<String, String> files = new HashMap<>();
        hold.diff()
                .b()
                .profile()
                .methods()
                .forEach(method -> files.put(method.name(), method.shape().source()));
        List<Function<MethodName, String>> levels = List.of(
                MethodName::simpleOwner,
                name -> Names.file(
                        files.getOrDefault(name.stored(), "").isEmpty()
                                ? name.path()
                                : files.getOrDefault(name.stored(), "")),
                MethodName::group);
        MethodName.prepare(files.keySet());
        double all = size(hold);
        for (Function<MethodName, String> level : levels) {
            String place = level.apply(MethodName.of(updates.get(0).name()));
            List<Update> within = updates.stream()
                    .filter(update -> level.apply(MethodName.of(update.name())).equals(place))
                    .toList();
            if (!place.isEmpty()
                    && 2 * within.size() > updates.size()
                    && within.stream().mapToDouble(update -> size(update, hold)).sum() >= MOSTLY * all
                    && 2
                                    * files.keySet().stream()
                                            .filter(name -> level.apply(MethodName.of(name))
                                                    .equals(place))
                                            .count()
                            < files.size()) {
                return Optional.of(place);
            }
        }
        return Optional.empty();
    }
}
