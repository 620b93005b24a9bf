package dev.pgo.report.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TextLayoutTest {
    private static Table methods() {
        Table table = new Table();
        table.row()
                .number("Count", "1,000")
                .method("com.acme.Cart.total(Ljava/util/List;)J")
                .name("Unused", "");
        table.row().number("Count", "7").method("a.B.c()V").name("Unused", "");
        return table;
    }

    private static List<String> lines(Table table, int width) {
        Document document = new Document();
        document.table(table);
        return new TextLayout(width, false).lines(document);
    }

    @Test
    void figuresAlignRightAndEmptyColumnsGo() {
        assertThat(lines(methods(), 80))
                .containsExactly("  Count  Method", "  1,000  com.acme.Cart.total(List)", "      7  a.B.c()");
    }

    @Test
    void namesLoseTheirPackagesAndThenTheirParameters() {
        assertThat(lines(methods(), 30)).contains("  1,000  Cart.total(List)", "      7  B.c()");
        assertThat(lines(methods(), 23)).contains("  1,000  Cart.total(..)");
    }

    @Test
    void aPlaceLosesItsFileBeforeANameIsCut() {
        Table table = new Table();
        table.row().name("", Cell.method("a.Checkout.charge(I)J")).name("", Cell.place("Checkout.java", 17));

        assertThat(lines(table, 40)).containsExactly("  Checkout.charge(int)  Checkout.java:17");
        assertThat(lines(table, 32)).containsExactly("  Checkout.charge(..)  line 17");
    }

    @Test
    void aPlaceLosesItsFoldersBeforeItsFile() {
        Table table = new Table();
        table.row().name("", Cell.place("/usr/lib/go/src/sort/sort.go", 8));

        assertThat(lines(table, 40)).containsExactly("  /usr/lib/go/src/sort/sort.go:8");
        assertThat(lines(table, 20)).containsExactly("  sort.go:8");
    }

    @Test
    void wordsGoBelowTheirRowBeforeANameBreaks() {
        Table table = new Table();
        table.row()
                .number("", "1")
                .name("", Cell.method("a.Checkout.charge(I)J"))
                .words("", "renamed from ReflectiveTypeAdapterFactory.read(..)");

        for (int width = 46; width <= 90; width++) {
            assertThat(String.join("\n", lines(table, width)))
                    .contains("Checkout.charge(", "ReflectiveTypeAdapterFactory.read(..)");
        }
        assertThat(lines(table, 40)).contains("         ReflectiveTypeAdapterFactory.", "         read(..)");
    }

    @Test
    void wideCharactersTakeTwoColumns() {
        Table table = new Table();
        table.row().name("", "合計").number("", "1");
        table.row().name("", "total").number("", "2");

        assertThat(lines(table, 80)).containsExactly("  合計   1", "  total  2");
    }

    @Test
    void controlCharactersAreSpelledOut() {
        Table table = new Table();
        table.row().name("", "a\033[2J\nb");

        assertThat(lines(table, 80)).containsExactly("  a\\u001b[2J\\nb");
    }

    @Property(seed = "1", tries = 300)
    void anyTextFitsAndStaysText(@ForAll String text, @ForAll @IntRange(min = 30, max = 120) int width) {
        Document document = new Document();
        document.verdict(text, Tone.BAD);
        Table table = new Table();
        table.row().number("N", "12").name("Name", text).words("Words", text);
        document.section(text, table);
        document.sentence(text, Tone.QUIET);

        assertThat(new TextLayout(width, false).lines(document)).allSatisfy(line -> {
            assertThat(Widths.of(line)).isLessThanOrEqualTo(width);
            assertThat(line.chars().filter(Character::isISOControl)).isEmpty();
        });
    }
}
