package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.score.Status;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiles that real toolchains wrote, against figures from other tools. They are kept outside the project. */
class RealProfilesTest {
    private static final Path DATA = Pgo.ROOT.resolve("../shared/data").normalize();
    private static final String V1 = "v1-7a5a9507";
    private static final String V2 = "v2-aa1957e1";
    private static final String V3 = "v3-232d322d";
    private static final String V4 = "v4-e87c6ae9";

    @BeforeEach
    void needsTheData() {
        boolean there = Files.isDirectory(DATA);
        if (!there) {
            System.err.println("Skipped: the real profiles are not in " + DATA);
        }
        assumeTrue(there, "the real profiles are not in " + DATA);
    }

    @Test
    void ourSumOfSampleProfilesIsLlvms(@TempDir Path folder) throws Exception {
        Path tool = Tools.require("llvm-profdata");
        List<Object> theirs = new ArrayList<>(List.of(tool, "merge", "--sample", "--text"));
        try (Stream<Path> files = Files.list(DATA.resolve("afdo"))) {
            files.forEach(theirs::add);
        }
        InProcess.run("merge", DATA.resolve("afdo"), "-o", folder.resolve("sum.afdo"));

        assertThat(Tools.run(folder, tool, "merge", "--sample", "--text", "sum.afdo")
                        .equals(Tools.run(folder, theirs.toArray())))
                .as("the two texts, of a megabyte each, are equal")
                .isTrue();
        assertThat(Tools.run(folder, tool, "show", "--sample", "--show-sec-info-only", "sum.afdo"))
                .contains("{fs-discriminator}", "{uniq}");
    }

    @ParameterizedTest
    @CsvSource({
        "a-again, 100,    100,    100,    26, 0, 0, 0",
        "b,       63.413, 30.678, 83.747, 26, 0, 0, 0",
        "c,       95.118, 95.071, 100,    23, 2, 1, 1"
    })
    void llvmOverlaps(
            String other, double overlap, double targets, double values, int matched, int skewed, int inA, int inB) {
        ProfileDiff diff = ProfileDiff.of(llvm("a"), llvm(other));
        assertThat(100 * diff.overlap()).isCloseTo(overlap, within(0.0005));
        assertThat(100 * diff.siteOverlap().get(SiteKind.CALL_TARGET)).isCloseTo(targets, within(0.0005));
        assertThat(100 * diff.siteOverlap().get(SiteKind.VALUE)).isCloseTo(values, within(0.0005));
        assertThat(List.of(Status.MATCHED, Status.SKEWED, Status.ONLY_IN_A, Status.ONLY_IN_B))
                .extracting(status -> diff.tally(status).methods())
                .containsExactly(matched, skewed, inA, inB);
    }

    @ParameterizedTest
    @CsvSource({"b, 1, merge-a-b", "c, 1, merge-a-c", "b, 3, merge-3a-1b"})
    void llvmMerges(String other, int weightOfA, String expected) {
        assertThat(merge(new MergeInput(llvm("a"), weightOfA), new MergeInput(llvm(other)))
                        .methods())
                .isEqualTo(llvm(expected).read().methods());
    }

    @Test
    void aCallTargetThatOnlyTheLaterInputHasIsWeighted() {
        assertThat(merge(new MergeInput(llvm("b")), new MergeInput(llvm("a"), 3))
                        .methods())
                .filteredOn(method -> method.name().equals("do_binary"))
                .flatExtracting(method -> method.counts().site(0).values())
                .contains(new Histogram.Value("op_sub", 37782));
    }

    @ParameterizedTest
    @CsvSource({V1 + ", 625, 165", V2 + ", 629, 170", V3 + ", 554, 132", V4 + ", 405, 0"})
    void mibcMethods(String file, int methods, int withData) {
        List<MethodProfile> records = mibc(file).read().methods();
        assertThat(records).extracting(MethodProfile::name).hasSize(methods).doesNotHaveDuplicates();
        assertThat(records)
                .filteredOn(method ->
                        method.shape().counterCount() + method.shape().sites().size() > 0)
                .hasSize(withData);
    }

    @ParameterizedTest
    @CsvSource({V1 + "," + V2 + ", 161, 0, 97.44", V2 + "," + V3 + ", 112, 2, 94.45", V3 + "," + V4 + ", 0, 0, 0"})
    void mibcVersions(String before, String after, int matched, int skewed, double meanMethodOverlap) {
        ProfileDiff diff = ProfileDiff.of(mibc(before), mibc(after));
        assertThat(diff.tally(Status.MATCHED).methods()).isEqualTo(matched);
        assertThat(diff.tally(Status.SKEWED).methods()).isEqualTo(skewed);
        assertThat(100 * diff.meanMethodOverlap()).isCloseTo(meanMethodOverlap, within(0.005));
    }

    @Test
    void iprofSums() {
        List<MethodProfile> methods =
                source("iprof/assorted-benchmarks.iprof.gz").read().methods();
        assertThat(methods).filteredOn(method -> method.counts().entries() > 0).hasSize(3300);
        assertThat(methods.stream()
                        .mapToLong(method -> method.counts().entries())
                        .sum())
                .isEqualTo(24_075_022_720L);
        assertThat(methods)
                .filteredOn(method -> method.name().endsWith(".AceRandom.nextLong()J"))
                .extracting(method -> method.counts().entries())
                .containsExactly(23_929_230_826L);
        assertThat(methods.stream()
                        .flatMapToLong(method -> IntStream.range(
                                        0, method.shape().edges().size())
                                .mapToLong(method.counts()::edge))
                        .sum())
                .isEqualTo(24_077_234_574L);
        assertThat(methods.stream()
                        .flatMap(method -> method.counts().sites().stream())
                        .mapToLong(Histogram::total)
                        .sum())
                .isEqualTo(9_448_247);
    }

    private static Profile merge(MergeInput... inputs) {
        return Merge.run(List.of(inputs), new MergeOptions()).profile();
    }

    private static ProfileSource llvm(String name) {
        return source("llvm/" + name + ".proftext");
    }

    private static ProfileSource mibc(String name) {
        return source("mibc/" + name + ".mibc");
    }

    private static ProfileSource source(String file) {
        return new ProfileInputs().resolve(DATA.resolve(file).toString()).get(0);
    }
}
