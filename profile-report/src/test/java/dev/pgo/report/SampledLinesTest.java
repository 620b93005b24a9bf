package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reports name the lines of a sample profile as its file does. */
class SampledLinesTest {
    private final ProfileSource before = profile("before.afdo", 9_000, 1_000);

    @Test
    void showListsLinesWithinInlinedCalls() throws IOException {
        Report show = (as, out) -> as.showMethods(new Summarizer().summarize(List.of(before)), out);

        Golden.check("show-lines.txt", show.in(Reports.as(Format.TEXT)));
        assertThat(JsonReportsTest.valid("show", show).at("/methods/0/blocks/2/place"))
                .hasToString("{\"depth\":1,\"line\":5,\"discriminator\":2,\"callee\":\"parse\"}");
    }

    @Test
    void samplesOfAnEntryAreNotCalledCalls() {
        assertThat(Samples.show(before).in(Reports.as(Format.TEXT)))
                .contains("Samples")
                .doesNotContain("Calls");
    }

    @Test
    void aFlipNamesItsLines() throws IOException {
        Report diff = Samples.diff(List.of(before), List.of(profile("after.afdo", 1_000, 9_000)));

        Golden.check("diff-lines.txt", diff.in(Reports.as(Format.TEXT)));
        assertThat(JsonReportsTest.valid("diff", diff).at("/flips/0/a").asText())
                .isEqualTo("90.0% at +3 and 10.0% at parse+1");
    }

    private static ProfileSource profile(String name, long own, long inlined) {
        Place call = Place.FUNCTION.at(5, 2, "parse");
        MethodShape shape = Places.shape(
                "serve",
                List.of(Place.FUNCTION, Place.FUNCTION.at(3, 0, ""), call, call.at(1, 0, ""), call.at(2, 0, "")),
                List.of(Places.site(SiteKind.CALL_TARGET, 1), Places.site(SiteKind.BODY, 2)));
        List<Histogram> sites = List.of(
                new Histogram(List.of(new Histogram.Value("on_get", 700), new Histogram.Value("on_put", 200)), 0),
                new Histogram(List.of(new Histogram.Value("parse", 4 * inlined)), 0));
        MethodProfile serve = new MethodProfile(Counts.of(shape, new long[] {7, 0, own, 0, inlined, 0}, sites));
        Header header = Header.builder(Toolchain.AUTOFDO).samples(own + inlined).build();
        return ProfileSource.of(name, Profile.of(header, List.of(serve), List.of()));
    }
}
