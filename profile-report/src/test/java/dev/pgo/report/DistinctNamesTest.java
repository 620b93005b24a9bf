package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.SiteKind;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistinctNamesTest {
    private static final String MIDDLE =
            "System.Collections.Table<AVeryLongFirstTypeArgument, %s, AndAnotherLongOneAfterIt>.Grow(int)";

    @ParameterizedTest
    @CsvSource({"TEXT, 60", "TEXT, 80", "TEXT, 120", "MARKDOWN, 80"})
    void noTwoRowsNameTheirMethodsAlike(Format format, int columns) throws IOException {
        MethodProfile[] methods = Stream.of(
                        MIDDLE.formatted("int"),
                        MIDDLE.formatted("long"),
                        "System.Text.Scan(ref byte)",
                        "System.Text.Scan(byte*)",
                        "a.Cart.get()Ljava/lang/Object;",
                        "a.Cart.get()Ljava/lang/String;",
                        "_ZN36_$LT$app..Add$u20$as$u20$app..Op$GT$2go17h0123456789abcdefE",
                        "_ZN36_$LT$app..Add$u20$as$u20$app..Do$GT$2go17h0123456789abcdefE")
                .map(name -> Samples.method(name, 1, 10, 10, "a.B", SiteKind.FREED))
                .toArray(MethodProfile[]::new);
        StringWriter out = new StringWriter();

        Samples.show(Samples.run("a.prof", 0, methods))
                .writeTo(Reports.as(format).all().terminal(columns, false), out);

        // A row starts with its figures, and may go on over lines that have none.
        List<String> rows = new ArrayList<>();
        String table = out.toString().split("Hottest methods\\s+", 2)[1].split("\n\n", 2)[0];
        for (String row : table.split("12\\.5%(?=\\W+[\\d.]+%)", -1)) {
            rows.add(row.replaceAll("[\\d.]+%|\\s|\\|", ""));
        }
        assertThat(rows.subList(1, rows.size())).as(table).hasSize(8).doesNotHaveDuplicates();
    }
}
