package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.bisect.Bisect;
import dev.pgo.merge.bisect.Bisect.Verdict;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages that single out some methods of a diff: those of a bisect, a hold and the compiler's logs. */
class FindingsPageTest extends BrowserTest {
    private static final String TOTAL = "shop.Cart.total()J";
    private static final String ADD = "shop.Cart.add()V";
    private static final ProfileSource OLD =
            run("old.prof", method(TOTAL, 90_000, 10_000), method(ADD, 50_000, 50_000));
    private static final ProfileSource NEW =
            run("new.prof", method(TOTAL, 10_000, 90_000), method(ADD, 50_100, 49_900));

    private final StringWriter html = new StringWriter();

    @Test
    void aCulpritOpensToItsBranches() throws IOException {
        Bisect bisect = new Bisect(OLD, NEW);
        MethodProfile turned = method(TOTAL, 10_000, 90_000);
        Reports.as(Format.HTML)
                .bisect(bisect.judge(mix -> mix.methods().contains(turned) ? Verdict.BAD : Verdict.GOOD), html);
        browser.open(html.toString());
        assertThat(browser.findAll("#scatter .mark")).hasSize(1);
        browser.find("#culprits button.method").click();
        assertThat(browser.text("#method-title")).isEqualTo("Cart.total()");
        assertThat(browser.texts(".flow .moved .way")).startsWith("→ line 4 @10 A 90.0% B 10.0%");
    }

    @Test
    void aHoldMarksWhatItUpdatedAndSaysWhy() throws IOException {
        Reports.as(Format.HTML).hold(Merge.run(List.of(new MergeInput(NEW)), new MergeOptions().hold(OLD)), html);
        browser.open(html.toString());
        assertThat(browser.text(".verdict")).contains("Cart.total() takes other paths");
        assertThat(browser.findAll("#scatter .mark")).hasSize(1);
        browser.find("#cause-filter option[value=flagged]").click();
        assertThat(browser.texts("#method-table button.method")).containsExactly("Cart.total()");
        browser.find("#part-1 button.method").click();
        assertThat(browser.text(".facts"))
                .containsPattern("Updated line (4 fell from 30.0% to 3.3%|6 rose from 3.3% to 30.0%) of the method");
    }

    @Test
    void aHoldHasItsWordsAndCountsOnOneScale() throws IOException {
        // The new run is twice as long. Beside the methods that keep their size, total runs half as much.
        ProfileSource published = run(
                "old.prof",
                method(TOTAL, 100_000, 0),
                method(ADD, 200_000, 0),
                method("shop.Log.write()V", 200_000, 0));
        ProfileSource longer = run(
                "new.prof",
                method(TOTAL, 100_000, 0),
                method(ADD, 400_000, 0),
                method("shop.Log.write()V", 400_000, 0));
        Reports.as(Format.HTML)
                .hold(Merge.run(List.of(new MergeInput(longer)), new MergeOptions().hold(published)), html);
        browser.open(html.toString());
        assertThat(browser.text("#part-1")).contains("20.0% 10.0% 1 runs less");
        openMethod("total");
        assertThat(browser.text(".facts"))
                .contains("runs 50.0% less", "100,000 in A, 50,000 in B", "scale of the published")
                .doesNotContain("same counts");
        browser.find("#method-close").click();
        openMethod("add");
        assertThat(browser.text(".facts")).contains("same counts", "200,000 in A, 200,000 in B");
    }

    @Test
    void aFirstHoldSaysThatAllIsFresh() throws IOException {
        Reports.as(Format.HTML).hold(Merge.run(List.of(new MergeInput(NEW)), new MergeOptions()), html);
        browser.open(html.toString());
        assertThat(browser.text("h1")).startsWith("Wrote the first profile");
    }

    @Test
    void theCompilersOwnDecisionsReplaceTheModel(@TempDir Path logs) throws IOException {
        browser.open(diffPage(Examples.withLogs("total", "add", logs)));
        assertThat(browser.text(".figures"))
                .contains("Decisions that differ 1 ")
                .doesNotContain("model");
        browser.find("#flips button.method").click();
        assertThat(browser.text(".facts")).contains("In the compiler's log, line 4: add A: inlined", "B: not inlined");
    }
}
