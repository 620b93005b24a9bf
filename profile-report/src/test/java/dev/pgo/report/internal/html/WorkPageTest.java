package dev.pgo.report.internal.html;

import static dev.pgo.report.Samples.tool;
import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.showPage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The pages of {@link dev.pgo.report.Samples#tool}. */
class WorkPageTest extends BrowserTest {

    @Test
    void theFlameViewSharesACalleeAmongItsCallersAndZooms() throws IOException {
        browser.open(showPage(tool(10)));
        assertThat(browser.text("#work h2")).isEqualTo("Work per run: 1,000");
        assertThat(frames())
                .containsExactly(
                        "All work, 1,000 per run: 100.00% of all work",
                        "Tool.main(), 1,000 per run: 100.00% of all work",
                        "Tool.parse(), 700 per run: 70.00% of all work",
                        "Text.next(), 600 per run: 60.00% of all work",
                        "Tool.print(), 200 per run: 20.00% of all work",
                        "Text.next(), 100 per run: 10.00% of all work");
        assertThat(width(2) / width(0)).isCloseTo(0.7, withinPercentage(1));

        browser.findAll(".frame").get(4).click();
        browser.followCopiedAddress();
        assertThat(browser.texts(".frame")).containsExactly("Tool.print()", "Text.next()");
        assertThat(width(1) / width(0)).isCloseTo(0.5, withinPercentage(1));
    }

    @Test
    void aDiffLeadsWithWorkAndAMethodLeadsToItsCallers() throws IOException {
        browser.open(diffPage(tool(10), tool(110)));
        assertThat(browser.text("h1")).startsWith("B does 2.1× the work");
        assertThat(browser.find("main section").getDomAttribute("id")).isEqualTo("work");
        assertThat(browser.texts(".frame .cause"))
                .containsExactly("All work", "Tool.main()", "Tool.print()", "Text.next()");
        assertThat(frames().get(2)).startsWith("Tool.print(), 1,300").endsWith("200 in A, 1,300 in B");
        browser.find("#flame-tools button").click();
        assertThat(frames().get(2)).startsWith("Tool.parse(), 700");

        openMethod("next");
        assertThat(browser.text(".facts")).contains("its own instructions: 700 in A, 1,700 in B");
        assertThat(browser.texts(".calls .way")).containsExactly("Tool.parse() A 60 B 60", "Tool.print() A 10 B 110");
        browser.find(".calls button").click();
        assertThat(browser.text("#method-title")).isEqualTo("Tool.parse()");
        browser.history().back();
        assertThat(browser.text("#method-title")).isEqualTo("Text.next()");
    }

    private static List<String> frames() {
        return browser.findAll(".frame").stream()
                .map(frame -> frame.getDomAttribute("aria-label"))
                .toList();
    }

    private static double width(int frame) {
        return browser.findAll(".frame").get(frame).getSize().width;
    }
}
