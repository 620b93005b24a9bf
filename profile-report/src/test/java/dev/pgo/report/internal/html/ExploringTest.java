package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodProfile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Moving about a page: its address, the mouse, and a phone's screen. */
class ExploringTest extends BrowserTest {
    private static final String TOTAL = "shop.Cart.total(Ljava/util/List;)J";
    private static final String ADD = "shop.Cart.addAnItemWithALongName(Ljava/lang/String;)V";
    private static final String LOG = "util.Log.write()V";
    private static final ProfileSource A = run(
            "a.prof",
            method(TOTAL, 5400, 600, new Value("shop.Book", 6000)),
            method(ADD, 1500, 1500),
            method(LOG, 5, 5));
    private static final ProfileSource B = run(
            "b.prof", method(TOTAL, 600, 5400, new Value("shop.Toy", 6000)), method(ADD, 500, 500), method(LOG, 1, 1));

    @Test
    void backReloadAndACopiedAddressGiveTheSameView() throws IOException {
        browser.open(diffPage(A, B));
        List<Runnable> steps = List.of(
                () -> browser.find("#scatter-in").click(),
                () -> browser.find(".tile-group").click(),
                () -> browser.find("#search").sendKeys("cart"),
                () -> browser.find("#method-table th:first-child button").click(),
                () -> browser.find("#cause-filter option[value=changedInside]").click(),
                () -> browser.find("#method-table button.method").click());
        List<String> views = new ArrayList<>(List.of(view()));
        for (Runnable step : steps) {
            step.run();
            views.add(view());
        }
        assertThat(views).doesNotHaveDuplicates();

        browser.history().refresh();
        assertThat(view()).isEqualTo(views.get(steps.size()));
        for (int step = steps.size() - 1; step >= 0; step--) {
            browser.history().back();
            assertThat(view()).isEqualTo(views.get(step));
        }
        steps.forEach(step -> browser.history().forward());
        browser.followCopiedAddress();
        assertThat(view()).isEqualTo(views.get(steps.size()));
        assertThat(browser.text("dialog[open] h2")).isEqualTo("Cart.total(List)");
        browser.press(Keys.ESCAPE);
        assertThat(browser.run("return location.hash").toString())
                .contains("search=cart")
                .doesNotContain("method=");
    }

    /** Chromium drops the changes of an address past 200 in ten seconds. */
    @Test
    void aLongGestureEndsUpInTheAddress() throws IOException {
        browser.open(diffPage(A, B));
        browser.find("#search").sendKeys("x".repeat(300));
        browser.run("return new Promise(done => setTimeout(done, 1000))");

        assertThat(browser.run("return location.hash").toString()).contains("search=" + "x".repeat(300));
    }

    @Test
    void anAddressThatFitsNothingGivesTheUsualViewAndSaysSo() throws IOException {
        browser.open(diffPage(A, B));
        String usual = view();
        browser.run("location.hash = 'method=Gone&sort=x&cause=y&treemap=groups-after-9&scatter=9_x&rows=-1&at=z'");
        browser.history().refresh();
        assertThat(view()).isEqualTo(usual);
        assertThat(browser.text("#unknown-method")).contains("does not list the method");
    }

    @Test
    void draggingOutOfTheDialogSelectsTextAndOnlyAClickOutsideClosesIt() throws IOException {
        browser.open(diffPage(A, B));
        openMethod("total");
        browser.mouse()
                .clickAndHold(browser.find("#method-title"))
                .moveToLocation(5, 300)
                .release()
                .perform();
        assertThat(browser.findAll("dialog[open]")).hasSize(1);
        browser.mouse().moveToLocation(5, 300).click().perform();
        assertThat(browser.findAll("dialog[open]")).isEmpty();
    }

    @Test
    void theScatterPlotThinsOutItsMarksZoomsAndKeepsTheFocus() throws IOException {
        browser.open(diffPage(crowd(7), crowd(11)));
        assertThat(browser.findAll("#scatter .mark").size()).isBetween(20, 100);
        List<String> ticks = browser.texts("#scatter .tick");
        WebElement plot = browser.find("#scatter-chart svg");
        plot.sendKeys(Keys.HOME, Keys.ARROW_DOWN, Keys.ARROW_DOWN);
        String third = browser.text("#tooltip");
        browser.press("+", "+");
        assertThat(browser.texts("#scatter .tick")).isNotEqualTo(ticks);
        assertThat(browser.text("#tooltip")).isEqualTo(third);

        browser.press(Keys.ENTER);
        assertThat(third).startsWith(browser.text("#method-title"));
        browser.setWidth(1000);
        browser.awaitLayout();
        browser.press(Keys.ESCAPE);
        browser.setWidth(0);
        browser.awaitLayout();
        assertThat(browser.focused()).isEqualTo(plot);
        assertThat(browser.text("#tooltip")).isEqualTo(third);
        browser.press("0");
        assertThat(browser.texts("#scatter .tick")).isEqualTo(ticks);
    }

    @Test
    void aPhoneShowsEveryFigureWithoutScrollingSideways() throws IOException {
        String outside = """
                return [...document.querySelectorAll(arguments[0])]
                    .filter(e => e.getBoundingClientRect().right > innerWidth).map(e => e.textContent)""";
        browser.setWidth(360);
        try {
            browser.open(diffPage(A, B));
            assertThat(browser.run("return innerWidth")).isEqualTo(360L);
            assertThat((List<?>) browser.run(outside, "main :is(td, th, .figure, svg)"))
                    .isEmpty();
            assertThat(browser.text("#method-table")).contains("Share of A", "Gap", "66.59%");
            openMethod("total");
            assertThat(browser.text(".flow")).contains("5,400", "90.0%");
            assertThat((List<?>) browser.run(outside, "dialog :is(.pair > *, dd, .block)"))
                    .isEmpty();
        } finally {
            browser.setWidth(0);
        }
    }

    @Test
    void noTwoCausesShareAColour() throws IOException {
        browser.open(diffPage(A, B));
        String colours = """
                return ["ranMore", "ranLess", "changedInside", "codeChanged", "renamed", "codeMoved", "appeared", "vanished"]
                    .map(cause => {
                      const chip = document.querySelector(".cause");
                      chip.dataset.cause = cause;
                      return getComputedStyle(chip, "::before").color;
                    })""";
        assertThat((List<?>) browser.run(colours)).hasSize(8).doesNotHaveDuplicates();
    }

    private static String view() {
        return browser.run("""
                const parts = "#scatter .tick, #treemap-path, .tile-group, [aria-sort], #method-table td, dialog[open] h2";
                return [...document.querySelectorAll(parts)].map(e => e.textContent)
                    .concat([...document.querySelectorAll("input, select")].map(e => e.value)).join("|")""").toString();
    }

    private static ProfileSource crowd(int step) {
        return run(
                "crowd" + step,
                IntStream.range(0, 400)
                        .mapToObj(i -> method("p.C.m" + i + "()V", 10 + i * step % 400, 10))
                        .toArray(MethodProfile[]::new));
    }
}
