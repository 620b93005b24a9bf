package dev.pgo.format.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Code.Probe;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeTest {
    /** A loop of blocks 1 to 3, whose block 2 is the true side of a select, and the return in block 4. */
    private static final MethodShape GRAPH = new MethodShape(
            "f",
            7,
            "f.c",
            true,
            true,
            MethodShape.plainBlocks(5),
            List.of(new Edge(0, 1), new Edge(1, 2), new Edge(1, 3), new Edge(2, 3), new Edge(3, 1), new Edge(3, 4)),
            List.of(),
            List.of(new Site(SiteKind.VALUE, 0, 3, 3, 12, "", false, false)));

    private static final Code CODE = new Code(
            GRAPH, List.of(Probe.edge(4), new Probe(Probe.Kind.BLOCK, 4), new Probe(Probe.Kind.SELECT, 2)), List.of());

    private static final BuildCode BUILD = new BuildCode("ir", Toolchain.LLVM, List.of(CODE.toShape()), Facts.NONE, "");

    private static Profile bare(long schema, long... counters) {
        MethodShape shape = MethodShape.ofCounters("f", schema, counters.length, List.of(Site.at(SiteKind.VALUE, 0)));
        Histogram sizes = new Histogram(List.of(new Histogram.Value("8", 100)), 0);
        return Profile.of(
                Header.builder(Toolchain.LLVM).build(),
                List.of(new MethodProfile(Counts.of(shape, counters, List.of(sizes)))),
                List.of());
    }

    private static Counts only(Profile profile) {
        return profile.methods().get(0).counts();
    }

    @Test
    void blocksAndEdgesFollowFromTheCountersAndGiveThemBack() {
        Counts record = only(BUILD.attachTo("run", bare(7, 90, 10, 30)));

        assertArrayEquals(
                new long[] {10, 10, 100, 30, 100, 10, 10, 30, 70, 30, 90, 10},
                record.flow().values());
        assertEquals(100, record.flow().site(0).total());
        assertEquals(130, record.total());
        assertEquals(record, record.flow().asRecordOf(record.shape()));
    }

    @Test
    void aCallThatDoesNotReturnIsAWayOut() {
        Code code = new Code(
                GRAPH, List.of(Probe.ENTRY, Probe.edge(1), Probe.edge(4), new Probe(Probe.Kind.EXIT, 3)), List.of());
        Counts record = Counts.of(code.toShape(), new long[] {10, 30, 90, 4}, List.of(Histogram.EMPTY));

        assertEquals(6, record.flow().block(4));
        assertEquals(record, record.flow().asRecordOf(record.shape()));
    }

    @Test
    void aRecordOfAnotherSchemaOrSizeGetsNoCode() {
        assertNull(only(BUILD.attachTo("run", bare(8, 90, 10, 30))).shape().code());
        assertNull(only(BUILD.attachTo("run", bare(7, 90, 10))).shape().code());
    }

    @Test
    void aSumOfRecordsWithAndWithoutCodeHasTheCode() {
        ProfileSource with = ProfileSource.of("with", BUILD.attachTo("run", bare(7, 90, 10, 30)));
        ProfileSource without = ProfileSource.of("without", bare(7, 1, 2, 3));

        for (List<ProfileSource> inputs : List.of(List.of(with, without), List.of(without, with))) {
            Counts sum = only(ProfileSum.of(inputs));
            assertArrayEquals(new long[] {91, 12, 33}, sum.values());
            assertEquals(CODE.toShape(), sum.shape());
        }
    }

    @Test
    void aFileKeepsTheCode(@TempDir Path folder) {
        Profile profile = BUILD.attachTo("run", bare(7, 90, 10, 30));
        ProfileWriter.write(profile, folder.resolve("a.prof"));

        assertEquals(
                profile.methods(),
                new ProfileReader().read(folder.resolve("a.prof")).methods());
    }
}
