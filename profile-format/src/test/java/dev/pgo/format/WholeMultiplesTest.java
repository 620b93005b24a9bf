package dev.pgo.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WholeMultiplesTest {
    private static final Header HEADER = Header.builder(Toolchain.GCC).build();

    /** Makes a record whose site has the total of its two counters, as the block after an if and an else has. */
    private static MethodProfile record(long then, long otherwise) {
        MethodShape shape = MethodShape.ofCounters("f", 1, 2, List.of(Site.at(SiteKind.OPAQUE, 0)));
        return new MethodProfile(
                Counts.of(shape, new long[] {then, otherwise}, List.of(new Histogram(List.of(), then + otherwise))));
    }

    @Test
    void aRecordIsScaledToTheNearestThatHasItsProportions() {
        assertEquals(record(10, 14), record(5, 7).scaled(1.9));
        assertEquals(record(5, 7), record(5, 7).scaled(0.1));
        assertEquals(record(15, 21), record(50, 70).scaled(0.33));
    }

    @Test
    void aSumNeverRounds() {
        ProfileSum sum = new ProfileSum();
        // Rounded, the counters would be 8 and 11, and their total 18.
        sum.addInput(Profile.of(HEADER, List.of(record(5, 7)), List.of()), 1.5, 1.5, 0);
        assertEquals(List.of(record(10, 14)), sum.finish(HEADER).methods());
    }

    @Test
    void whatTheCompilerChecksIsUndecidedUnlessOneBuildIsTheNewest() {
        HeaderSum sum = new HeaderSum();
        sum.add("a", checked("line 3", 1), 1);
        sum.add("b", checked("line 4", 1), 1);
        assertEquals(Facts.UNDECIDED, sum.toBuilder().build().facts().get(Facts.CHECKED, "f"));
        sum.add("c", checked("line 2", 2), 1);
        assertEquals("line 2", sum.toBuilder().build().facts().get(Facts.CHECKED, "f"));
    }

    private static Header checked(String value, long second) {
        Instant time = Instant.ofEpochSecond(second);
        return HEADER.toBuilder()
                .time(time, time)
                .facts(Facts.NONE.with(Facts.CHECKED, Map.of("f", value)))
                .build();
    }
}
