package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.diffPage;
import static dev.pgo.report.internal.html.Examples.header;
import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static dev.pgo.report.internal.html.Examples.showPage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargePageTest {
    private static final int FIVE_MB = 5_000_000;

    @Test
    void aHundredThousandMethodsFitAndTheColdestChangeIsKept(@TempDir Path folder) throws IOException {
        ProfileSource a = program(100_000, "", 9);
        String diff = diffPage(a, program(100_000, "", 1));
        assertThat(diff.getBytes(UTF_8).length).isLessThan(FIVE_MB);
        assertThat(showPage(a).getBytes(UTF_8).length).isLessThan(FIVE_MB);

        try (Browser browser = Browser.start(folder)) {
            browser.open(diff);
            assertThat(browser.text("#left-out")).contains("of 100,000 methods", "left out");
            assertThat(browser.text(".tiles")).contains("left out of this page");
            assertThat(browser.texts("#method-table button.method")).hasSize(15).startsWith("Service0.handle0(String)");
            browser.find("#more").click();
            assertThat(browser.findAll("#method-table tbody tr")).hasSize(115);
            browser.find("#method-table button.method").click();
            assertThat(browser.text(".flow")).contains("90.0%");
            assertThat(browser.console()).isEmpty();
        }
    }

    @Test
    void longNamesThatGrowWhenEscapedFitToo() throws IOException {
        String padding = "<&数".repeat(1000);
        String page = diffPage(program(2000, padding, 9), program(2000, padding + "2", 1));
        assertThat(page.getBytes(UTF_8).length).isLessThan(FIVE_MB);
    }

    /** Methods of rising heat. Only the first, which is the coldest, depends on {@code toLine4}. */
    private static ProfileSource program(int size, String padding, int toLine4) {
        List<MethodProfile> methods = IntStream.range(0, size)
                .mapToObj(i -> method(
                        "com.example.part" + i / 1000 + ".Service" + i / 10 + ".handle" + i + padding
                                + "(Ljava/lang/String;)V",
                        i == 0 ? toLine4 : 10 + i,
                        i == 0 ? 10 - toLine4 : 10))
                .toList();
        return run("big.prof", header(), methods);
    }
}
