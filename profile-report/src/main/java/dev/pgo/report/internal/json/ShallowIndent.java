package dev.pgo.report.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;

/** Indents the top two levels only, so that each method or change is one line, for grep and for line diffs. */
final class ShallowIndent extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1;
    private static final int DEEPEST = 2;

    ShallowIndent() {
        super(Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator(""));
        Indenter shallow = new Indenter() {
            @Override
            public void writeIndentation(JsonGenerator json, int level) throws IOException {
                boolean breaks = json.getOutputContext().getNestingDepth() <= DEEPEST;
                json.writeRaw(breaks ? "\n" + "  ".repeat(level) : " ");
            }

            @Override
            public boolean isInline() {
                return false;
            }
        };
        indentArraysWith(shallow);
        indentObjectsWith(shallow);
    }
}
