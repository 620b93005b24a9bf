package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.html.Examples.method;
import static dev.pgo.report.internal.html.Examples.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The other formats must not pay for the pages' start-up. */
class ClassLoadingTest {
    @Test
    void onlyHtmlLoadsThePagesAndTheirTemplateEngine() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        Process process = new ProcessBuilder(java, "-verbose:class", "-cp", classPath, AllFormats.class.getName())
                .redirectErrorStream(true)
                .start();
        String log = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();

        int html = log.indexOf(HtmlComesNext.class.getName());
        String[] pageClasses = {HtmlPages.class.getName(), "internal.html.data", "internal.html.view", "gg.jte"};
        assertThat(log.substring(0, html)).doesNotContain(pageClasses);
        assertThat(log.substring(html)).contains(pageClasses);
    }

    /** Loading this marks the place in the log. */
    record HtmlComesNext(Format format) {}

    static final class AllFormats {
        private AllFormats() {}

        public static void main(String[] arguments) throws IOException {
            for (Format format : List.of(Format.TEXT, Format.MARKDOWN, Format.JSON)) {
                write(format);
            }
            write(new HtmlComesNext(Format.HTML).format());
        }

        private static void write(Format format) throws IOException {
            List<ProfileSource> runs = List.of(run("a", method("f", 9, 1)), run("b", method("f", 1, 9)));
            Reports reports = Reports.as(format);
            reports.show(new Summarizer().summarize(runs), Writer.nullWriter());
            reports.diff(SetComparison.of("a", runs.subList(0, 1), "b", runs.subList(1, 2)), Writer.nullWriter());
            reports.stability(Stability.of(runs), null, Writer.nullWriter());
        }
    }
}
