package dev.pgo.report.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.report.internal.html.data.PageData;
import dev.pgo.report.internal.html.view.Page;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;
import java.util.function.IntFunction;

/** Fills a page's template, and gives its data whatever room the words leave. */
final class PageWriter {
    /** Short of 5 MB by enough for the markup that comes only with the data: the charts' frames, links and longer names. */
    private static final int MOST_BYTES = 4_700_000;

    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, PageWriter.class.getClassLoader(), "dev.pgo.report.internal.html.templates");

    private PageWriter() {}

    /** Returns the HTML, given a function from a number of bytes to the data that fits in them. */
    static String write(Page page, IntFunction<PageData> data) {
        int words = render(page.command(), page, PageData.NONE).getBytes(UTF_8).length;
        return write(page, data.apply(MOST_BYTES - words));
    }

    static String write(Page page, PageData data) {
        return write(page.command(), page, data);
    }

    static String write(String template, Page page, PageData data) {
        page.tellNamesApart(data.forms());
        return render(template, page, data);
    }

    private static String render(String template, Page page, PageData data) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", Map.of("page", page, "data", data), html);
        return html.toString();
    }
}
