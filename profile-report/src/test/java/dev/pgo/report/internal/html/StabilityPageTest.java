package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.header;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static dev.pgo.report.internal.html.Examples.stabilityPage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class StabilityPageTest extends BrowserTest {
    @Test
    void marksTheOutlierInTheHeatMap() throws IOException {
        // run2 sends 3,000 of its 30,000 counts another way than run1 does.
        browser.open(stabilityPage(runs(1, 9001, 9000, 6000, 9002, 9003, 8999, 8998, 9004)));
        assertThat(browser.text("h1")).contains("8 runs", "1 run is an outlier (run2.prof)");
        assertThat(browser.findAll("#heatmap .cell")).hasSize(8 * 8);
        assertThat(browser.texts("#heatmap text.strong")).containsExactly("▶ run2.prof", "3", "3");
        assertThat(browser.text("#outliers"))
                .contains("run2.prof overlaps the typical run 90.0%", "100.0% 100.0% took other paths Cart.total()");

        browser.run("document.querySelector('#heatmap svg').focus()");
        browser.press(Keys.ARROW_DOWN, Keys.ARROW_RIGHT);
        assertThat(browser.text("#tooltip")).isEqualTo("Overlap 90.00% Run 2: run1.prof Run 3: run2.prof (outlier)");
        assertThat(browser.findAll("#blend")).isEmpty();
    }

    @Test
    void chartsTheBlendWindows() throws IOException {
        // Each day the branch swings by 2,000 of 30,000 counts, which a window of two days evens out.
        browser.open(stabilityPage(runs(24 * 60, 4000, 6000, 4000, 6000, 4000, 6000, 4000, 6000, 4000, 6000)));
        assertThat(browser.findAll("#blend svg")).hasSize(3);
        assertThat(browser.find("#blend svg").getDomAttribute("aria-label"))
                .contains("Day-to-day overlap", "1 day: 93.33%", "7 days");
        assertThat(browser.findAll("#blend .chosen")).hasSize(3);
        assertThat(browser.text("#blend")).containsPattern("per day.* \\d days (would|lag)");

        // The one method gets another record from each day's runs.
        assertThat(browser.find("#churn svg").getDomAttribute("aria-label"))
                .startsWith("Methods updated. Each day alone: 1, 1, 1, 1, 1, 1, 1, 1, 1.")
                .contains("held: ");
        assertThat(browser.findAll("#churn rect")).hasSize(2 * 3 * 9);
    }

    @Test
    void drawsIdenticalRunsAndSaysWhenItDrawsASample() throws IOException {
        browser.open(
                stabilityPage(runs(1, IntStream.generate(() -> 5000).limit(130).toArray())));
        assertThat(browser.text("h1")).contains("identical");
        assertThat(browser.text("#left-out")).contains("of 130 runs");
    }

    private static List<ProfileSource> runs(int minutesApart, int... toLine4) {
        return IntStream.range(0, toLine4.length)
                .mapToObj(i -> {
                    Instant time =
                            Instant.parse("2026-03-01T10:00:00Z").plus(Duration.ofMinutes((long) minutesApart * i));
                    return run(
                            "run" + i + ".prof",
                            header().time(time, time),
                            List.of(method("shop.Cart.total()J", toLine4[i], 10_000 - toLine4[i])));
                })
                .toList();
    }
}
