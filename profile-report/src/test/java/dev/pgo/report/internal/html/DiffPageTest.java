package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.block;
import static dev.pgo.report.internal.html.Examples.counts;
import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.header;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Block.Exit;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.SiteKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;

/**
 * Both profiles have 30,000 counts. {@code total} moves 4,800 from one side of its branch to the other: 16%. {@code
 * add} goes from 30% to 10%, which loses half the difference: 10%. {@code tax} appears with 20%: 10%. So 64% overlap.
 */
class DiffPageTest extends BrowserTest {
    private static final String TOTAL = "shop.Cart.total(Ljava/util/List;)J";
    private static final String ADD = "shop.Cart.add()V";
    private static final String LOG = "util.Log.write()V";
    private static final ProfileSource A = run(
            "a.prof",
            method(TOTAL, 5400, 600, new Value("shop.Book", 6000)),
            method(ADD, 1500, 1500),
            method(LOG, 500, 500));
    private static final ProfileSource B = run(
            "b.prof",
            method(TOTAL, 600, 5400, new Value("shop.Book", 1500), new Value("shop.Toy", 4500)),
            method(ADD, 500, 500),
            method(LOG, 500, 500),
            method("shop.Tax.rate()D", 1000, 1000));

    @Test
    void startsWithTheVerdictAndSaysWhereTheOverlapWent() throws IOException {
        browser.open(diffPage(A, B));
        assertThat(browser.text("main")).startsWith("A and B overlap 64.0%");
        assertThat(browser.texts("#causes tr[data-cause]"))
                .containsExactlyInAnyOrder(
                        "took other paths its branches or loops went another way 1 16.00%",
                        "smaller share it has a smaller share of B's counts than of A's 1 10.00%",
                        "ran only in B A lacks it, or never ran it 1 10.00%");
        assertThat(browser.text("#flips")).contains("Cart.total(List)", "Cart.java:3", "90.0%");
        assertThat(browser.findAll("#no-script, #left-out")).isEmpty();
    }

    @Test
    void sortsAndSearchesTheMethods() throws IOException {
        browser.open(diffPage(A, B));
        assertThat(names()).startsWith("Cart.total(List)").endsWith("Log.write()");
        browser.find("#method-table th:nth-child(3) button").click();
        assertThat(names()).containsExactly("Cart.total(List)", "Cart.add()", "Log.write()", "Tax.rate()");
        browser.press(Keys.ENTER);
        assertThat(names()).containsExactly("Tax.rate()", "Log.write()", "Cart.add()", "Cart.total(List)");
        assertThat(browser.text("th[aria-sort=ascending]")).isEqualTo("Share of A");

        browser.press("/", "SHOP.cart");
        assertThat(names()).containsExactly("Cart.add()", "Cart.total(List)");
        browser.find("#cause-filter option[value=ranLess]").click();
        assertThat(browser.texts("#method-table tbody tr"))
                .containsExactly("Cart.add() shop smaller share 30.00% 10.00% 10.00%");
        browser.find("#search").sendKeys("wheel");
        assertThat(browser.text("#table-status")).startsWith("No method");
    }

    @Test
    void opensAMethodToItsOddsReceiversAndSource(@TempDir Path sources) throws IOException {
        Files.writeString(sources.resolve("Cart.java"), "package shop;\n\nif (a < b)\n x();\nelse\n y();\n\nreturn z;");
        browser.open(diffPage(A, B, sources));
        openMethod("total");
        assertThat(browser.text("#method-title")).isEqualTo("Cart.total(List)");
        assertThat(browser.findAll(".flow .edge")).hasSize(4);
        assertThat(browser.texts(".flow .moved .way"))
                .containsExactly("→ line 4 @10 A 90.0% B 10.0%", "→ line 6 @20 A 10.0% B 90.0%");
        assertThat(browser.texts(".site .way")).containsExactly("Book A 100.0% B 25.0%", "Toy A 0.0% B 75.0%");
        assertThat(browser.texts(".source .ran"))
                .containsExactly(
                        "6,000 6,000 3 if (a < b)", "5,400 600 4 x();", "600 5,400 6 y();", "6,000 6,000 8 return z;");
        browser.press(Keys.ESCAPE);
        assertThat(browser.findAll("dialog[open]")).isEmpty();
        assertThat(browser.focused().getText()).isEqualTo("Cart.total(List)");
    }

    @Test
    void laysAnEditedMethodOverItsOldSelf() throws IOException {
        // The side on line 6 is gone, so the branch skips to the return.
        List<Block> blocks = List.of(block(0, 3, Exit.BRANCH), block(10, 4, Exit.NEXT), block(20, 8, Exit.RETURN));
        List<Edge> edges = List.of(new Edge(0, 1), new Edge(0, 2), new Edge(1, 2));
        MethodShape shape = new MethodShape(ADD, 2, "Cart.java", true, true, blocks, edges, List.of(), List.of());
        MethodProfile edited = new MethodProfile(Counts.of(shape, new long[] {10, 10, 7, 10, 7, 3, 7}, List.of()));
        browser.open(diffPage(run("a", method(ADD, 60, 40)), run("b", edited)));
        openMethod("add");
        assertThat(browser.texts(".flow td:nth-child(2)"))
                .containsExactly("A 100 B 10", "A 60 B 7", "A 40 B –", "A 100 B 10");
        assertThat(browser.texts(".block").get(2)).contains("old line 6", "removed");
        assertThat(browser.text("#method-body .facts")).contains("-1 block");
    }

    @Test
    void aMethodThatWasOnlyEditedComesAfterOneThatBehavesOtherwise() throws IOException {
        Counts hot = counts(TOTAL, SiteKind.RECEIVER, 8000, 1000);
        MethodShape old = hot.shape();
        MethodShape edited =
                new MethodShape(TOTAL, 2, "Cart.java", true, true, old.blocks(), old.edges(), List.of(), List.of());
        long[] same = {9000, 9000, 8000, 1000, 9000, 8000, 1000, 8000, 1000};
        browser.open(diffPage(
                run("a", new MethodProfile(hot), method(ADD, 800, 200)),
                run("b", new MethodProfile(Counts.of(edited, same, List.of())), method(ADD, 200, 800))));
        assertThat(browser.texts("#method-table tbody tr"))
                .containsExactly(
                        "Cart.add() shop took other paths 10.00% 10.00% 2.00% 2.00%",
                        "Cart.total(List) shop edited 90.00% 90.00% 90.00% 0.00%");
        assertThat(browser.texts(".figure .value")).startsWith("98.0%", "8.0%");
    }

    @Test
    void sizesTilesByHeatAndColoursThemByChange() throws IOException {
        browser.open(diffPage(A, B));
        assertThat(area("changedInside") / area("ranLess")).isCloseTo(60.0 / 20, withinPercentage(3));
        assertThat(browser.findAll(".tile").stream().map(tile -> tile.getCssValue("background-color")))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void worksByKeyboardAlone() throws IOException {
        browser.open(diffPage(A, B));
        tabTo("#scatter-chart svg");
        assertThat(browser.findAll("#scatter .mark")).hasSize(3);
        assertThat(browser.text("#tooltip")).contains("Cart.total(List)", "60.00% of A, 60.00% of B");
        browser.press(Keys.END, Keys.ENTER);
        assertThat(browser.text("#method-title")).isEqualTo("Log.write()");

        browser.press(Keys.ESCAPE);
        tabTo(".tile-group");
        browser.press(Keys.ENTER);
        assertThat(browser.texts(".tile-group")).containsExactly("Cart", "Tax");
        browser.press(Keys.END, Keys.ENTER);
        assertThat(browser.text("#method-title")).isEqualTo("Tax.rate()");
    }

    @Test
    void switchesBetweenLightAndDark() throws IOException {
        browser.open(diffPage(A, B));
        String before = browser.find("body").getCssValue("background-color");
        browser.find("#theme").click();
        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(before);
    }

    @Test
    void namesWhatMovedBeyondNoise() throws IOException {
        browser.open(diffPage(SetComparison.of("before", noisyRuns(5000), "after", noisyRuns(1000))));
        assertThat(browser.text(".figures")).contains("Significant");
        assertThat(browser.text("#noise")).contains("Cart.total(List)").doesNotContain("Log.write()");
        browser.find("#cause-filter option[value=flagged]").click();
        assertThat(names()).containsExactly("Cart.total(List)");

        browser.open(diffPage(SetComparison.of("before", noisyRuns(5000), "after", noisyRuns(5000))));
        assertThat(browser.text(".figures")).contains("Within noise");
    }

    @Test
    void showsTypesThatGrewAndNewLeaks() throws IOException {
        browser.open(diffPage(allocating(10, SiteKind.FREED), allocating(30, SiteKind.LEAKED)));
        assertThat(browser.text(".verdict")).contains("1 new native leak");
        assertThat(browser.text(".figures")).contains("Heap allocated +480 B", "Native memory leaked +80 B");
        assertThat(browser.text("#memory")).contains("Book", "Cart.add()", "new leak");
        browser.find("#memory button.method").click();
        assertThat(browser.text(".site")).contains("Native memory", "leaked A 0.0% B 100.0%");
    }

    @Test
    void ranksASiteThatShrankAboveOneThatGrewLess() throws IOException {
        browser.open(diffPage(allocating(1000, 1), allocating(10, 5)));
        assertThat(browser.texts("#memory tr:has(button)"))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("-23.2 KiB").contains("Cart.add()"),
                        row -> assertThat(row).startsWith("+96 B").contains("Log.write()"));
    }

    @Test
    void callsAnEmptyProfileEmptyAndEqualOnesEqual() throws IOException {
        browser.open(diffPage(A, run("none.prof")));
        assertThat(browser.text("h1")).startsWith("B is empty");
        assertThat(browser.findAll("svg, .tile, .figure")).isEmpty();
        browser.open(diffPage(A, A));
        assertThat(browser.text("main")).contains("There is none").doesNotContain("NaN", "undefined", "null");
    }

    private static List<String> names() {
        return browser.texts("#method-table button.method");
    }

    private static double area(String cause) {
        Dimension size = browser.find(".tile[data-cause=" + cause + "]").getSize();
        return size.width * size.height;
    }

    private static void tabTo(String selector) {
        for (int i = 0; i < 30 && !browser.focused().equals(browser.find(selector)); i++) {
            browser.press(Keys.TAB);
        }
        assertThat(browser.focused()).isEqualTo(browser.find(selector));
    }

    private static List<ProfileSource> noisyRuns(int toLine4) {
        return IntStream.range(0, 6)
                .mapToObj(
                        i -> run("run" + i, method(TOTAL, toLine4 + i, 6000 - toLine4), method(LOG, 500 + 9 * i, 500)))
                .toList();
    }

    private static ProfileSource allocating(int books, int toys) {
        Counts add = counts(ADD, SiteKind.ALLOCATION, 5, 5, new Value("shop.Book", books, 24L * books));
        Counts log = counts(LOG, SiteKind.ALLOCATION, 5, 5, new Value("shop.Toy", toys, 24L * toys));
        return run("heap", header().memory(true), List.of(new MethodProfile(add), new MethodProfile(log)));
    }

    private static ProfileSource allocating(int books, String fate) {
        Counts heap = counts(ADD, SiteKind.ALLOCATION, 5, 5, new Value("shop.Book", books, 24L * books));
        Counts offHeap = counts(LOG, SiteKind.NATIVE, 5, 5, new Value(fate, 1, 80));
        return run(fate, header().memory(true), List.of(new MethodProfile(heap), new MethodProfile(offHeap)));
    }
}
