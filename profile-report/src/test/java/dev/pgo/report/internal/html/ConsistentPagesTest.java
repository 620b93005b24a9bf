package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static dev.pgo.report.internal.html.Examples.showPage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.bisect.Bisect;
import dev.pgo.merge.bisect.Bisect.Verdict;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import dev.pgo.report.Samples;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The parts of a page agree with each other, and whatever it names can be found and opened. */
class ConsistentPagesTest extends BrowserTest {
    private static final String TOTAL = "shop.Cart.total(I)J";
    private static final String ADD = "shop.Cart.add()V";

    @TempDir
    Path folder;

    /** In B, the branch of {@code first} turns and {@code second} runs nine times as often. A has 4 runs, and B 6. */
    private static SetComparison severalRuns(String first, String second) {
        List<ProfileSource> a = new ArrayList<>();
        List<ProfileSource> b = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            a.add(run(
                    "a" + i,
                    method(first, 6_000, 4_000),
                    method(second, 1_000, 0),
                    method("shop.Log.write()V", 40_000, 0)));
        }
        for (int i = 0; i < 6; i++) {
            b.add(run(
                    "b" + i,
                    method(first, 1_000, 9_000),
                    method(second, 9_000, 0),
                    method("shop.Log.write()V", 40_000, 0)));
        }
        return SetComparison.of("a", a, "b", b);
    }

    @Test
    void theNextStepNamesTheFirstRowOfTheFirstSection() throws IOException {
        ProfileSource before =
                run("a", method(TOTAL, 6_000, 4_000), method(ADD, 1_000, 0), method("a.B.c()V", 9_000, 0));
        ProfileSource after =
                run("b", method(TOTAL, 1_000, 9_000), method(ADD, 30_000, 0), method("a.B.c()V", 9_000, 0));
        for (Map.Entry<String, String> page : List.of(
                Map.entry("Cart.add()", diffPage(before, after)),
                Map.entry("Tool.print()", diffPage(Samples.tool(10), Samples.tool(110))),
                Map.entry("Cart.add()", diffPage(severalRuns(TOTAL, ADD))))) {
            browser.open(page.getValue());
            assertThat(browser.text("main section button.method")).isEqualTo(page.getKey());
            assertThat(browser.text(".verdict p code")).endsWith("--method '" + page.getKey() + "'");
        }
        browser.open(diffPage(Examples.withLogs("total", "add", folder)));
        assertThat(browser.find("main section").getDomAttribute("id")).isEqualTo("flips");
    }

    @Test
    void aFailedGateLeadsThePage() throws IOException {
        SetComparison comparison = severalRuns(TOTAL, ADD);
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML).diff(comparison, List.of(Gate.noFlips().check(comparison)), html);
        browser.open(html.toString());
        assertThat(browser.text("h1")).startsWith("FAILED");
        assertThat(browser.text("main section button.method")).isEqualTo("Cart.total(int)");
    }

    @Test
    void samplesAreNotCalledRunsAndAFunctionWithoutAnyOpens() throws IOException {
        browser.open(diffPage(Samples.go("a", 900, 100), Samples.go("b", 0, 1_000)));
        assertThat(browser.texts("#calls tbody tr")).first().asString().contains("90.00% 0.00% main.serve");
        assertThat(browser.texts("#treemap .tile span:first-child")).containsExactlyInAnyOrder("Total", "Add");
        assertThat(browser.texts("#scatter text.halo")).contains("shop.(*Cart).Total");
        openMethod("total");
        assertThat(browser.text("body"))
                .contains("sampled only in A", "Samples")
                .doesNotContain("never ran", "ran only", "Times run");
        browser.find(".calls button").click();
        assertThat(browser.text("#method-title")).isEqualTo("main.serve");
        assertThat(browser.text(".flow")).contains("no samples");

        browser.open(showPage(Samples.go("a", 900, 100)));
        openMethod("serve");
        assertThat(browser.texts(".calls .way")).containsExactly("shop.(*Cart).Total 900", "shop.(*Cart).Add 100");
    }

    @Test
    void unequalNumbersOfRunsStandOnOneScale() throws IOException {
        browser.open(diffPage(severalRuns(TOTAL, ADD)));
        openMethod("write");
        assertThat(browser.text(".facts")).contains("per run", "40,000 in A, 40,000 in B");
        browser.find("#method-close").click();
        openMethod("add");
        assertThat(browser.text(".flow .pair")).isEqualTo("A 1,000 B 9,000");
        assertThat(browser.findAll(".flow .pair .bar").get(0).getDomAttribute("style"))
                .startsWith("--size:0.111");
    }

    @Test
    void aBisectHasOneFigureForACountInItsTableAndItsDialog() throws IOException {
        // GOOD is a tenth as long as BAD.
        ProfileSource good =
                Samples.counters("good", Toolchain.LLVM, new long[] {900, 100}, new long[] {5_000}, new long[] {7_000});
        ProfileSource bad = Samples.counters(
                "bad", Toolchain.LLVM, new long[] {1_000, 9_000}, new long[] {50_000}, new long[] {70_000});
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML)
                .bisect(
                        new Bisect(good, bad)
                                .judge(mix -> mix.methods().get(0).counts().counter(0)
                                                > mix.methods().get(0).counts().counter(1)
                                        ? Verdict.GOOD
                                        : Verdict.BAD),
                        html);
        browser.open(html.toString());
        assertThat(browser.text("#insides")).contains("9,000 1,000").doesNotContain("900");
        browser.find("#culprits button.method").click();
        assertThat(browser.text(".flow .pair")).isEqualTo("A 9,000 B 1,000");
        assertThat(browser.text(".facts")).contains("multiplied by 10");
    }

    @Test
    void everyNameThatAPagePrintsIsFoundAndTellsItsMethodApart() throws IOException {
        String generic = "System.Collections.Table<%s>.Grow(int, bool)";
        String many =
                "shop.Cart.withManyParameters(Ljava/util/List;Ljava/util/Map;Ljava/lang/CharSequence;Ljava/lang/Runnable;)V";
        // Only one of the two instances changes, so the tables above that of methods name it alone.
        Function<Long, ProfileSource> side = taken -> run(
                "run" + taken,
                method(generic.formatted("int"), taken, 10_000 - taken),
                method(generic.formatted("long"), 500, 500),
                method(many, taken, 10_000 - taken));
        browser.open(diffPage(side.apply(9_000L), side.apply(1_000L)));
        List<String> printed = browser.texts("#flips button.method");
        assertThat(printed)
                .hasSize(2)
                .contains("Cart.withManyParameters(..)")
                .anyMatch(name -> name.contains("Table<int>"));
        for (String name : printed) {
            assertThat(found(name)).as(name).isOne();
        }
        assertThat(found("Table.Grow(..)")).isEqualTo(2);
        assertThat(found("Table.Grow(int, bool)")).isEqualTo(2);
    }

    private static int found(String search) {
        browser.find("#search").clear();
        browser.find("#search").sendKeys(search);
        return browser.findAll("#method-table tbody tr").size();
    }

    @Test
    void aLongLabelOfTheScatterPlotKeepsItsStartAndItsEnd() throws IOException {
        browser.open(diffPage(severalRuns(TOTAL, "shop.TheStartOfAVeryLongNameOfAClass.andOfItsMethodsEnd()V")));
        assertThat(browser.texts("#scatter text.halo")).anyMatch(label -> label.matches("TheStart.*….*MethodsEnd"));
    }

    @Test
    void aLongListOfCallersUnfolds() throws IOException {
        List<MethodProfile> methods = new ArrayList<>(List.of(Samples.calling(ADD, 140, 1, 0)));
        for (int i = 0; i < 14; i++) {
            methods.add(Samples.calling("shop.Till.m" + i + "()V", 1, 1, 10, ADD));
        }
        browser.open(showPage(Samples.job("run", methods.toArray(MethodProfile[]::new))));
        openMethod("add");
        assertThat(browser.findAll(".calls .way")).hasSize(6);
        browser.find(".calls .fold").click();
        assertThat(browser.findAll(".calls .way")).hasSize(14);
    }

    @Test
    void aClassHasAHeadingAndLeadsToItsMethods() throws IOException {
        browser.open(showPage(Samples.tool(10)));
        assertThat(browser.texts("#work h2")).contains("Work by class");
        browser.find("[data-group='app.Tool']").click();
        assertThat(browser.texts("#method-table button.method"))
                .containsExactlyInAnyOrder("Tool.main()", "Tool.parse()", "Tool.print()");
        assertThat(browser.focused().getDomAttribute("id")).isEqualTo("methods");
    }

    @Test
    void aLinkKeepsThePlaceWithinItsMethod() throws IOException {
        browser.open(diffPage(Examples.withLogs("total", "add", folder)));
        browser.find("#flips button.method").click();
        browser.followCopiedAddress();
        assertThat(browser.focused().getText()).startsWith("line 4");

        Files.writeString(folder.resolve("Cart.java"), "package shop;\n" + "step();\n".repeat(9));
        browser.open(diffPage(severalRuns(TOTAL, ADD), folder));
        browser.find("#flips button.method").click();
        assertThat(browser.focused().getDomAttribute("data-first")).isEqualTo("3");
        browser.find("#method-parts button:last-child").click();
        browser.followCopiedAddress();
        assertThat(browser.focused().getText()).startsWith("Source");
    }

    @Test
    void aLinkInTheTopBarMovesTheFocus() throws IOException {
        browser.open(diffPage(severalRuns(TOTAL, ADD)));
        browser.find("#contents a[href='#at=methods']").sendKeys(Keys.ENTER);
        browser.press(Keys.TAB);
        assertThat(browser.focused().getDomAttribute("id")).isEqualTo("search");
    }

    @Test
    void aPhoneCutsNothingOffWhateverTheNames() throws IOException {
        String name = "Long".repeat(30);
        String jvm = "shop." + name + ".run" + name + "()V";
        ProfileSource huge = Samples.job(
                name, Samples.calling(jvm, 9_876_543, 5, 9_876_543, ADD), Samples.calling(ADD, 9_876_543, 1, 0));
        ProfileSource larger = Samples.job(
                name, Samples.calling(jvm, 9_876_543, 50, 9_876_543, ADD), Samples.calling(ADD, 9_876_543, 1, 0));
        String cut = """
                return [...document.querySelectorAll("body, dialog[open], dialog[open] :is(p, dd, h2), .figure, .pair > :nth-child(3n), td[data-kind=NUMBER], td.number")]
                  .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > 391)
                  .map((each) => each.outerHTML.slice(0, 80))""";
        browser.setWidth(390);
        try {
            for (String page : List.of(
                    showPage(huge),
                    diffPage(huge, larger),
                    diffPage(severalRuns(TOTAL, jvm)),
                    diffPage(Examples.withLogs(name, "add", folder)))) {
                browser.open(page);
                browser.awaitLayout();
                assertThat((List<?>) browser.run(cut)).isEmpty();
                openMethod("long");
                assertThat((List<?>) browser.run(cut)).isEmpty();
            }
        } finally {
            browser.setWidth(0);
        }
    }
}
