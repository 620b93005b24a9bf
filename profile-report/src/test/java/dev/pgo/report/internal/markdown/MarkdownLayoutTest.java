package dev.pgo.report.internal.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import java.util.List;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownLayoutTest {
    private static String rendered(Document document) {
        var extensions = List.of(TablesExtension.create(), AutolinkExtension.create());
        Parser parser = Parser.builder().extensions(extensions).build();
        return HtmlRenderer.builder()
                .extensions(extensions)
                .build()
                .render(parser.parse(String.join("\n", MarkdownLayout.lines(document))));
    }

    private static String renderedEverywhere(String text) {
        Document document = new Document();
        document.verdict("Of " + text + ".", Tone.PLAIN);
        Table table = new Table();
        table.row().name("Name", text).words("Words", text);
        document.section(text, table);
        document.sentence(text, Tone.PLAIN);
        return rendered(document).replaceAll("</?code>|\u200b", "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<img src=x onerror=alert(1)>",
                "a | b",
                "a \\| b",
                "`a` **b** _c_ ~~d~~",
                "[a](https://example.com) ![b](c)",
                "www.example.com",
                "# a &amp; b #",
                "- a",
                "---",
                "1. a",
                "> a",
                "@octocat #12",
                "a\\"
            })
    void aMarkdownParserReadsUsersTextAsText(String text) {
        String html = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");

        assertThat(renderedEverywhere(text))
                .isEqualTo(renderedEverywhere("PLAIN").replace("PLAIN", html));
    }

    @Test
    void anyReportFitsAComment() {
        Table table = new Table();
        for (int i = 0; i < 5_000; i++) {
            table.row().name("Name", "<".repeat(1_000));
        }
        Document document = new Document();
        document.table(table);

        assertThat(String.join("\n", MarkdownLayout.lines(document)))
                .hasSizeLessThan(65_536)
                .contains("left out");
    }
}
