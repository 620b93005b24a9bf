package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The account of a fit. Production takes a side of a branch, and calls a method, that no scenario does. */
class FitAccountTest {
    private static final String SEARCH = "com.acme.Index.search()V";

    private final MergeResult result = Merge.run(
            Stream.of(
                            Samples.run("checkout", 0, method(Samples.TOTAL, 50_000, 0)),
                            Samples.run("search", 0, method(SEARCH, 100_000, 100_000)),
                            Samples.run("admin", 0, method("com.acme.Admin.list()V", 750_000, 0)))
                    .map(MergeInput::new)
                    .toList(),
            new MergeOptions().fit("production/", List.of(production(0, 1_400), production(1, 1_600))));
    private final Report report = (as, out) -> as.hold(result, out);

    @Test
    void theTextAnswersInOrder() throws IOException {
        Golden.check("fit.txt", report.in(Reports.as(Format.TEXT)));
    }

    @Test
    void theJsonFitsItsSchemaAndNamesTheBranch() throws IOException {
        JsonNode untrained = JsonReportsTest.valid("hold", report).at("/fit/untrained");

        assertThat(untrained.findValuesAsText("name")).containsExactly(Samples.TOTAL, "com.acme.Pdf.print()V");
        assertThat(untrained.at("/1/share").asDouble()).isCloseTo(0.05, within(1e-12));
        assertThat(untrained.at("/0/branches")).singleElement().satisfies(branch -> {
            assertThat(branch.get("inTarget").asDouble()).isCloseTo(2_000 / 8_000.0, within(1e-12));
            assertThat(branch.get("inResult").asDouble()).isZero();
        });
    }

    private static ProfileSource production(int day, long searches) {
        return Samples.run(
                "production/" + day,
                day,
                method(Samples.TOTAL, 6_000, 2_000),
                method(SEARCH, searches / 2, searches / 2),
                method("com.acme.Pdf.print()V", 500, 0));
    }

    private static MethodProfile method(String name, long first, long second) {
        return Samples.method(name, 1, first, second, "a.B", SiteKind.FREED);
    }
}
