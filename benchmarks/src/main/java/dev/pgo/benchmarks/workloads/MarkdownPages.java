package dev.pgo.benchmarks.workloads;

import org.intellij.markdown.flavours.gfm.GFMFlavourDescriptor;
import org.intellij.markdown.html.HtmlGenerator;
import org.intellij.markdown.html.HtmlGeneratorKt;
import org.intellij.markdown.parser.MarkdownParser;

/** Turns Markdown into HTML with JetBrains' parser, which is written in Kotlin. */
final class MarkdownPages implements Workload {
    private static final int PAGES = 100;
    private static final String SECTION = """
            ## Order %1$d

            Its *lines* are **priced** as [the list](prices.md#row-%1$d) says, less `discount(%1$d)`.

            > A quote, with ~~an old~~ a new total.

            1. Pick
               - from the shelf
            2. Pack

            | Item | Count |
            |---|--:|
            | Bolt | %1$d |

            ```sh
            ship %1$d
            ```

            """;

    @Override
    public long iterate() {
        GFMFlavourDescriptor flavour = new GFMFlavourDescriptor();
        long digest = 0;
        for (int page = 0; page < PAGES; page++) {
            String text = SECTION.formatted(page).repeat(10);
            digest += new HtmlGenerator(
                            text, new MarkdownParser(flavour).buildMarkdownTreeFromString(text), flavour, false)
                    .generateHtml(new HtmlGenerator.DefaultTagRenderer(
                            HtmlGeneratorKt.getDUMMY_ATTRIBUTES_CUSTOMIZER(), false))
                    .hashCode();
        }
        return digest;
    }
}
