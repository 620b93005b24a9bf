package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.header;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static dev.pgo.report.internal.html.Examples.showPage;
import static dev.pgo.report.internal.html.Examples.stabilityPage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a profile or a source file holds, the pages show it as text. */
class HostileTextTest extends BrowserTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "</script></title><img src=x onerror=document.write`1`><script>",
                "<!--<script>\"'><b>&amp;${x}\\",
                "__proto__"
            })
    void staysText(String text, @TempDir Path sources) throws IOException {
        Files.writeString(sources.resolve("Cart.java"), (text + "\n").repeat(8));
        browser.open(diffPage(named(text, 900), named(text, 100), sources));
        assertThat(browser.run("return document.title").toString()).contains(text);
        for (String part : List.of(".subjects", "#causes", "#flips", "#method-table", "#about", ".tile")) {
            assertThat(browser.text(part)).as(part).contains(text);
        }
        browser.run("document.querySelector('#scatter svg').focus()");
        assertThat(browser.text("#tooltip")).contains(text);
        openMethod(text);
        for (String part : List.of("#method-title", ".site", ".source")) {
            assertThat(browser.text(part)).as(part).contains(text);
        }
        assertNothingWasInjected();

        browser.open(showPage(named(text, 900)));
        for (String part : List.of("h1", "#phases", "#method-table", "#about")) {
            assertThat(browser.text(part)).as(part).contains(text);
        }
        assertNothingWasInjected();

        browser.open(stabilityPage(List.of(named(text, 900), named(text, 100))));
        assertThat(browser.text("#unstable")).contains(text);
        assertThat(browser.text("#heatmap svg")).contains(text.substring(text.length() - 9));
        assertNothingWasInjected();
    }

    @Test
    void controlCharactersAreSpelledOutAndOtherScriptsKept() throws IOException {
        browser.open(showPage(run("a.prof", method("größe_数\uD83D\uDE00\u202e\0\n", 1, 1))));
        assertThat(browser.texts("#method-table button.method"))
                .containsExactly("größe_数\uD83D\uDE00\\u202e\\u0000\\n");
    }

    /** Shows that the checks after each test can fail, and that the page's policy stops what escaping might miss. */
    @Test
    void theBrowserRefusesAndReportsForeignContent() throws IOException {
        String page = showPage(run("a.prof", method("f", 1, 1)));
        browser.open(page.replace("<main>", "<main><script>document.title = 'ran'</script>"));
        assertThat(browser.run("return document.title")).isNotEqualTo("ran");
        assertThat(browser.console()).anyMatch(message -> message.contains("Content Security Policy"));
        browser.open("<img src='absent.png'>");
        assertThat(browser.requests()).anyMatch(url -> url.endsWith("absent.png"));
        assertThat(browser.console()).isNotEmpty();
    }

    private static void assertNothingWasInjected() {
        assertThat(browser.findAll("img, b")).isEmpty();
        assertThat(browser.findAll("script")).hasSize(3);
    }

    private static ProfileSource named(String text, int toLine4) {
        Header.Builder header = header().labels(Map.of(text, text))
                .command(List.of(text))
                .notes(List.of(text))
                .phases(List.of(new Header.Phase(text, true)));
        return run(text, header, List.of(method(text, toLine4, 1000 - toLine4, new Value(text, 1000))));
    }
}
