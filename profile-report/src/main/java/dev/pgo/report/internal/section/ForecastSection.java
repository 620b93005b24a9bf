package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.decimal;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.merge.BlendForecast;
import dev.pgo.merge.BlendForecast.Standing;
import dev.pgo.merge.BlendForecast.Window;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What each way of updating a profile would have given, and the command to use. */
public record ForecastSection(BlendForecast forecast) {
    /** More inputs than this, all in one folder, came from a shell pattern. Tomorrow's will be in that folder too. */
    private static final int TYPED_BY_HAND = 3;

    void addTo(Document into) {
        boolean whole = forecast.narrowed() == null && forecast.excluded().isEmpty();
        if (whole && forecast.windows().stream().allMatch(window -> window.records() == 0 && window.flips() == 0)) {
            into.heading("How to publish these profiles");
            into.sentence(
                    "No method's counts changed from one day to the next, so there is nothing to average out. Each day, run:",
                    Tone.PLAIN);
        } else {
            replay(into);
        }
        into.command(command());
    }

    private void replay(Document into) {
        Table table = new Table();
        Optional<Window> held = forecast.held();
        for (Window window : forecast.windows()) {
            Standing standing = forecast.standing(window);
            row(table, plural(window.days(), "day"), window, remark(standing, window, held.isPresent()));
        }
        held.ifPresent(window -> row(
                table,
                plural(window.days(), "day") + " and --hold",
                window,
                Cell.of("recommended").in(Tone.GOOD)));
        into.section("How to publish these profiles, by a replay of " + plural(forecast.updates(), "day"), table);
        into.sentence(
                "Each figure is a mean per day. The last two are overlaps: with the profile of the day before, and with the runs of the next day.",
                Tone.QUIET);
        BlendForecast.Narrowed narrowed = forecast.narrowed();
        if (narrowed != null) {
            into.sentence(
                    "The replay follows only the hottest " + plural(narrowed.methods(), "method") + ", which have "
                            + percent(narrowed.share()) + " of the counts.",
                    Tone.QUIET);
        }
        into.sentence(reason() + holding() + " Each day, run:", Tone.PLAIN);
    }

    /** Returns the whole command that updates a profile in the recommended way. */
    public String command() {
        String file = forecast.toolchain().usualFile();
        List<String> words = new ArrayList<>(List.of("pgo", "merge"));
        List<String> inputs = inputs().stream()
                .filter(input -> !forecast.excluded().contains(input))
                .toList();
        inputs.forEach(input -> words.add(asPath(input)));
        for (String outlier : forecast.excluded()) {
            if (!inputs().contains(outlier)) {
                // A phase is left out with its file.
                boolean phased = inputs.stream().allMatch(input -> input.contains("#"));
                words.addAll(List.of("--exclude", asPath(phased ? outlier.replaceFirst("#[^#]*$", "") : outlier)));
            }
        }
        words.addAll(List.of("--blend-days", Integer.toString(forecast.recommendedDays()), "--hold", file, "-o", file));
        return HeaderWords.command(words);
    }

    /** Returns why the window is neither shorter nor longer. */
    public String reason() {
        List<Window> windows = forecast.windows();
        int at = windows.stream().map(Window::days).toList().indexOf(forecast.recommendedDays());
        Window chosen = windows.get(at);
        String shorter = at == 0
                ? "With one day's profile, " + changing(chosen) + "."
                : "With the average of " + plural(chosen.days(), "day") + ", " + changing(chosen) + ", against "
                        + flips(windows.get(0)) + " with one day. It overlaps the next day "
                        + percent(chosen.prediction()) + ", against "
                        + percent(windows.get(0).prediction()) + ".";
        if (at + 1 == windows.size()) {
            return shorter;
        }
        Window next = windows.get(at + 1);
        String longer = " " + plural(next.days(), "day");
        return shorter
                + switch (forecast.standing(next)) {
                    case UNFILLED -> longer + " are more than the runs span.";
                    case LAGS ->
                        longer + " lag behind the workload, and overlap the next day only " + percent(next.prediction())
                                + ".";
                    default ->
                        longer
                                + (next.flips() >= chosen.flips()
                                        ? " would change no fewer, and"
                                        : " would change " + flips(next) + ", but")
                                + " would follow a real shift " + plural(next.days() - chosen.days(), "day")
                                + " later.";
                };
    }

    private static String changing(Window window) {
        return window.flips() == 0
                ? "no compiler decision changes from day to day"
                : flips(window) + " compiler decisions change per day";
    }

    private String holding() {
        if (forecast.days().isEmpty()) {
            return "";
        }
        long held =
                forecast.days().stream().filter(day -> day.held().records() > 0).count();
        long blended = forecast.days().stream()
                .filter(day -> day.blended().records() > 0)
                .count();
        return " Without --hold the profile changed on " + blended + " of "
                + plural(forecast.days().size(), "day") + ". With it, it changed on " + held + ".";
    }

    private static String asPath(String name) {
        return name.startsWith("-") ? "./" + name : name;
    }

    private List<String> inputs() {
        List<String> typed = forecast.arguments();
        List<String> folders = typed.stream()
                .map(input -> input.contains("#") ? "" : input.substring(0, input.lastIndexOf('/') + 1))
                .distinct()
                .toList();
        return typed.size() > TYPED_BY_HAND
                        && folders.size() == 1
                        && !folders.get(0).isEmpty()
                ? folders
                : typed;
    }

    private Cell remark(Standing standing, Window window, boolean held) {
        String lag = window.days() < forecast.recommendedDays() ? "predicts worse" : "lags";
        return switch (standing) {
            case RECOMMENDED -> Cell.of(held ? "best window" : "recommended").in(Tone.GOOD);
            case UNFILLED -> Cell.of("too few days").in(Tone.QUIET);
            case LAGS -> Cell.of(lag).in(Tone.QUIET);
            case UNSTEADY -> Cell.of("less steady").in(Tone.QUIET);
            case NEEDLESS -> Cell.of("little gain").in(Tone.QUIET);
        };
    }

    private static void row(Table table, String name, Window window, Cell remark) {
        table.row()
                .words("Average of", name)
                .number("Methods updated", mean(window.records()))
                .number("Decisions changed", flips(window))
                .number("Like day before", percent(window.overlap(), 2))
                .number("Like next day", percent(window.prediction(), 2))
                .words("", remark);
    }

    private static String flips(Window window) {
        return mean(window.flips());
    }

    /** Only none is 0. */
    private static String mean(double perDay) {
        return perDay == 0 ? "0" : perDay < 0.05 ? "<0.1" : decimal(perDay, 1);
    }
}
