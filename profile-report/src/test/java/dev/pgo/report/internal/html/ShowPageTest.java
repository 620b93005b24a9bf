package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.counts;
import static dev.pgo.report.internal.html.Examples.header;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static dev.pgo.report.internal.html.Examples.showPage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Header.Phase;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowPageTest extends BrowserTest {
    private static final String ADD = "shop.Cart.add()V";

    @Test
    void ranksTheMethodsThatRan() throws IOException {
        browser.open(showPage(
                run("a.prof", method(ADD, 20, 5), method("shop.Cart.total()J", 70, 5), method("a.B.idle()V", 0, 0))));
        assertThat(browser.text("h1")).contains("a.prof", "300 counts");
        assertThat(browser.texts("#method-table tbody tr"))
                .containsExactly("Cart.total() shop 75 75.00% 75.00%", "Cart.add() shop 25 100.00% 25.00%");
        browser.findAll(".tile").get(1).click();
        assertThat(browser.texts(".flow .way")).containsExactly("→ line 4 @10 80.0%", "→ line 6 @20 20.0%");
    }

    @Test
    void zoomsInToWhatADominantMethodHides() throws IOException {
        browser.open(showPage(
                run("a.prof", method(ADD, 1_000_000, 0), method("x.X.one()V", 2, 0), method("y.Y.two()V", 1, 0))));
        assertThat(browser.texts(".tile-group")).containsExactly("shop");
        browser.find(".tile.rest").click();
        assertThat(browser.texts(".tile-group")).containsExactly("x", "y");
        browser.find("#treemap-path button").click();
        assertThat(browser.texts(".tile-group")).containsExactly("shop");
    }

    @Test
    void topSetsHowManyRowsAreInViewButNotWhatCanBeFound() throws IOException {
        ProfileSource run = run("a.prof", method("f", 3, 3), method("g", 2, 2), method("h", 1, 1));
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML).top(2).show(new Summarizer().summarize(List.of(run)), html);
        browser.open(html.toString());
        assertThat(browser.texts("#method-table button.method")).containsExactly("f", "g");
        browser.press("/", "h");
        assertThat(browser.texts("#method-table button.method")).containsExactly("h");
    }

    @Test
    void showsPhasesAndMemoryPerOperation() throws IOException {
        List<Counts> layers = List.of(leaking(1), leaking(3), leaking(0));
        List<Phase> phases = List.of(new Phase("startup", true), new Phase("steady", true), new Phase("late", false));
        ProfileSource run = run("a.prof", header().memory(true).phases(phases), List.of(new MethodProfile(layers)));
        browser.open(showPage(new Summarizer().per("*.add").summarize(List.of(run))));
        assertThat(browser.texts("#phases tbody tr"))
                .containsExactly("startup 25.0% 3", "steady 75.0% 9", "late never began");
        assertThat(browser.text(".figures")).contains("Native memory leaked 80 B per operation");
        assertThat(browser.text("#memory")).contains("escape analysis", "Cart.add()", "4 of 4");
        assertThat(browser.text("#method-table thead")).contains("Calls per operation");
    }

    @Test
    void aRowOfCountersWithItsCodeHasBlocksSourceAndCallers(@TempDir Path sources) throws IOException {
        // The compiler counts only the two sides of the branch, and main calls total in its one block.
        MethodShape graph = Examples.method("total", 0, 0).shape();
        Code total = new Code(
                new MethodShape("total", 1, "cart.c", true, true, graph.blocks(), graph.edges(), List.of(), List.of()),
                List.of(Probe.edge(0), Probe.edge(1)),
                List.of());
        Code main = new Code(
                new MethodShape(
                        "main",
                        2,
                        "cart.c",
                        true,
                        true,
                        List.of(Examples.block(0, 10, Block.Exit.RETURN)),
                        List.of(),
                        List.of(new Call(0, "total", 10)),
                        List.of()),
                List.of(Probe.ENTRY),
                List.of());
        Files.writeString(sources.resolve("cart.c"), "step();\n".repeat(10));
        ProfileSource run = Examples.run(
                "run",
                Header.builder(Toolchain.LLVM),
                List.of(
                        new MethodProfile(Counts.of(total.toShape(), new long[] {80, 20}, List.of())),
                        new MethodProfile(Counts.of(main.toShape(), new long[] {100}, List.of()))));
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML).sources(List.of(sources)).show(new Summarizer().summarize(List.of(run)), html);
        browser.open(html.toString());
        openMethod("total");
        assertThat(browser.texts(".flow .way")).containsExactly("→ line 4 @10 80.0%", "→ line 6 @20 20.0%");
        assertThat(browser.texts(".source .ran .count")).containsExactly("100", "80", "20", "100");
        assertThat(browser.texts(".calls .way")).containsExactly("main 100");
    }

    @Test
    void keepsTheHottestBlocksOfAHugeFunction() throws IOException {
        MethodShape shape = MethodShape.ofCounters("vm.c;run", 1, 10_000, List.of());
        long[] rising = LongStream.rangeClosed(1, 10_000).toArray();
        browser.open(showPage(run("a.proftext", new MethodProfile(Counts.of(shape, rising, List.of())))));
        openMethod("run");
        assertThat(browser.texts(".block")).hasSize(150).startsWith("#9850").endsWith("#9999");
        assertThat(browser.text("#method-body")).contains("Left out: 9,850 colder blocks.");
    }

    @Test
    void callsAnEmptyProfileEmpty() throws IOException {
        browser.open(showPage(run("a.prof", method(ADD, 0, 0))));
        assertThat(browser.text("h1")).contains("is empty");
        assertThat(browser.findAll("#treemap, #methods")).isEmpty();
    }

    private static Counts leaking(int times) {
        return counts(ADD, SiteKind.NATIVE, times, 0, new Value(SiteKind.LEAKED, times, 80L * times));
    }
}
