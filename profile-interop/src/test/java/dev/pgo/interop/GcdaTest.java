package dev.pgo.interop;

import static dev.pgo.interop.Gcdas.ARCS;
import static dev.pgo.interop.Gcdas.CONDITIONS;
import static dev.pgo.interop.Gcdas.IOR;
import static dev.pgo.interop.Gcdas.OUR_STAMP;
import static dev.pgo.interop.Gcdas.TIME;
import static dev.pgo.interop.Gcdas.TOP_VALUES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What GCC's files hold, and how each kind of counter is merged. */
class GcdaTest extends Fixtures {
    @ParameterizedTest
    @ValueSource(ints = {9, 10, 11, 16})
    void ourSumIsThatOfGccsRuntime(int version) throws IOException {
        for (String run : List.of("first", "second", "both")) {
            save(run + "/a.gcda", Gcdas.fixture(version + "/" + run + "/sites.gcda"));
        }
        assertThat(written(sum("first", "second")))
                .isEqualTo(written(sum("second", "first")))
                .isEqualTo(written(sum("both")));
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 10, 11, 16})
    void theNotesGiveNamesLinesAndTheCountsOfBlocks(int version) throws IOException {
        save("run/#home#ci#build#src#sites.gcda", Gcdas.fixture(version + "/first/sites.gcda"));
        save("build/src/sites.gcno", Gcdas.fixture(version + "/sites.gcno"));
        Profile bare = sum("run");
        assertThat(bare.header().notes()).singleElement().asString().contains("-ftest-coverage", "--code");

        Profile profile = withCode(bare);

        String object = "/home/ci/build/src/sites.gcda;";
        assertThat(names(profile))
                .containsExactly(
                        object + "main", object + "never", object + "step", object + "thrice", object + "twice");
        assertThat(profile.header().notes()).isEmpty();
        assertThatThrownBy(() -> HeaderSum.requireComparable("a", bare.header(), "b", profile.header()))
                .hasMessageContainingAll("a only by number", "--code");
        Counts step = method(profile, object + "step").counts().flow();
        MethodShape graph = step.shape();
        assertThat(graph.source()).isEqualTo("sites.c");
        assertThat(step.entries()).isEqualTo(1000);
        assertThat(graph.branches()).singleElement().satisfies(branch -> {
            assertThat(graph.blocks().get(branch.block()).lastLine()).isEqualTo(14);
            assertThat(IntStream.range(branch.firstEdge(), branch.endEdge()).mapToObj(step::edge))
                    .containsExactlyInAnyOrder(250L, 750L);
        });
        // GCC 9 keeps only the commonest target's lead, and GCC 10 only the targets that have a quarter.
        String targets = switch (version) {
            case 9 -> "%1$stwice=200 other=50";
            case 10 -> "%1$stwice=225 other=25";
            default -> "%1$sthrice=25 %1$stwice=225";
        };
        assertThat(sites(method(profile, object + "step")).get(0)).endsWith(targets.formatted(object));
        assertThat(Files.readAllBytes(write(profile).resolve("#home#ci#build#src#sites.gcda")))
                .isEqualTo(Files.readAllBytes(write(bare).resolve("#home#ci#build#src#sites.gcda")));
    }

    @Test
    void notesGoToTheObjectWhosePathEndsAsTheirs() throws IOException {
        save("run/static/sites.gcda", Gcdas.fixture("16/first/sites.gcda"));
        save("run/shared/sites.gcda", Gcdas.fixture("16/second/sites.gcda"));
        save("run/main.gcda", Gcdas.of(1, 7, 1));
        save("build/shared/sites.gcno", Gcdas.fixture("16/sites.gcno"));
        assertThat(names(withCode(sum("run"))))
                .contains("shared/sites.gcda;step", "main.gcda;7")
                .doesNotContain("static/sites.gcda;step");
    }

    @Test
    void runsShareTheirShapesOnlyIfTheirSitesAgree() {
        save("a/a.gcda", withValues(5, 1, 7, 5));
        save("b/a.gcda", withValues(5, 2, 7, 3, 8, 2));
        save("c/a.gcda", withValues(5, 0, 0, 0));
        ProfileInputs inputs = new ProfileInputs();
        List<Profile> runs = List.of("a", "b", "c").stream()
                .map(run ->
                        inputs.resolve(folder.resolve(run).toString()).get(0).read())
                .toList();

        assertThat(runs.get(1).chunks().get(0).shapes())
                .isSameAs(runs.get(0).chunks().get(0).shapes());
        assertThat(sites(runs.get(1).methods().get(0)).get(0)).endsWith("7=3 8=2");
        assertThat(runs.get(2).methods().get(0).shape().sites())
                .as("two lists of values in as many counters as the first run's one, and the totals")
                .hasSize(3);
    }

    private static byte[] withValues(long... lists) {
        return new Gcdas(1, 1, 5)
                .function(1, 2)
                .counters(ARCS, 5)
                .counters(TOP_VALUES, lists)
                .bytes();
    }

    @Test
    void eachKindIsMergedByItsOwnRule() throws IOException {
        save("a/a.gcda", kinds(11, 1, 5, new long[] {0x7ffd_1230, 0x1008, 0}, new long[] {9, 0}, 0b0011));
        save("b/a.gcda", kinds(22, 2, 7, new long[] {0x5591_4440, 0x2004, 0}, new long[] {4, 6}, 0b0110));
        assertThat(written(sum("a", "b")))
                .isEqualTo(kinds(OUR_STAMP, 3, 12, new long[] {16, 4, 0}, new long[] {4, 6}, 0b0111));
    }

    private static byte[] kinds(int stamp, long runs, long count, long[] addresses, long[] times, long conditions) {
        return new Gcdas(stamp, runs, count)
                .function(1, 2)
                .counters(ARCS, count)
                .counters(IOR, addresses)
                .counters(TIME, times)
                .counters(CONDITIONS, conditions)
                .bytes();
    }

    @Test
    void equalCountsGiveEqualBytes() throws IOException {
        save("a/a.gcda", unordered(11, 0x7ffd_0040, true));
        save("b/a.gcda", unordered(22, 0x7fe1_5570, false));
        assertThat(written(sum("a"))).isEqualTo(written(sum("b")));
    }

    private static byte[] unordered(int stamp, long address, boolean rising) {
        long[] values = rising ? new long[] {9, 2, 1, 4, 2, 5} : new long[] {9, 2, 2, 5, 1, 4};
        Gcdas file = new Gcdas(stamp, 1, 9);
        for (int ident : rising ? List.of(1, 2) : List.of(2, 1)) {
            file.function(ident, 0)
                    .counters(ARCS, 9)
                    .counters(TOP_VALUES, values)
                    .counters(IOR, address);
        }
        return file.bytes();
    }

    @Test
    void aSumKeepsThe32CommonestValuesAndTheirTotal() throws IOException {
        save("a/a.gcda", values(1, 1, 210, LongStream.rangeClosed(1, 20)));
        save("b/a.gcda", values(1, 1, -610, LongStream.rangeClosed(21, 40)));
        assertThat(written(sum("a", "b")))
                .isEqualTo(values(
                        OUR_STAMP, 2, -820, LongStream.iterate(40, n -> n - 1).limit(32)));
    }

    /** Makes a site at which each value was seen so many times as it says. */
    private static byte[] values(int stamp, long runs, long total, LongStream values) {
        long[] pairs = values.flatMap(value -> LongStream.of(value, value)).toArray();
        return new Gcdas(stamp, runs, Math.abs(total))
                .function(1, 0)
                .counters(ARCS, Math.abs(total))
                .counters(
                        TOP_VALUES,
                        LongStream.concat(LongStream.of(total, pairs.length / 2), Arrays.stream(pairs))
                                .toArray())
                .bytes();
    }

    @Test
    void theSummaryStopsAtItsLargestValueAndDoesNotWrap() throws IOException {
        save("a/a.gcda", Gcdas.of(1, 1, 3_000_000_000L));
        assertThat(written(sum("a", "a")))
                .isEqualTo(new Gcdas(OUR_STAMP, 2, 0xffff_ffffL)
                        .function(1, 0)
                        .counters(ARCS, 6_000_000_000L)
                        .bytes());
    }

    @ParameterizedTest
    @CsvSource({"150, 100", "250, 250"})
    void heldRecordsKeepTheSummaryUnlessTheHottestIsFarOff(long taken, long sumMax) throws IOException {
        save("held/a.gcda", three(1, 100, 100));
        save("fresh/a.gcda", three(1, taken, taken));
        Profile fresh = sum("fresh");
        Profile mixed = sum("held").map(held -> held.counts().total() > 1 ? method(fresh, held.name()) : held);
        assertThat(written(mixed)).isEqualTo(three(OUR_STAMP, sumMax, taken));
    }

    private static byte[] three(int stamp, long sumMax, long hottest) {
        Gcdas file = new Gcdas(stamp, 1, sumMax);
        IntStream.rangeClosed(1, 3).forEach(ident -> file.function(ident, 0).counters(ARCS, ident == 2 ? hottest : 1));
        return file.bytes();
    }

    @Test
    void aBigEndianFileStaysSo() throws IOException {
        byte[] file = new Gcdas(OUR_STAMP, 1, 7)
                .function(1, 2)
                .counters(ARCS, (5L << 32) + 7)
                .bigEndian();
        save("a/a.gcda", file);
        assertThat(sum("a").methods().get(0).counts().values()).containsExactly((5L << 32) + 7);
        assertThat(written(sum("a"))).isEqualTo(file);
    }

    @Test
    void anObjectWithoutFunctionsKeepsItsFile() throws IOException {
        save("a/a.gcda", new Gcdas(1, 1, 7).bytes());
        save("a/b.gcda", Gcdas.of(1, 1, 7));
        assertThat(written(sum("a"))).isEqualTo(new Gcdas(OUR_STAMP, 1, 7).bytes());
    }

    @Test
    void theNewestBuildGivesTheChecksumsAndUndatedOnesAreRefused() throws IOException {
        byte[] older = new Gcdas(1, 1, 5)
                .function(1, 999)
                .counters(ARCS, 5)
                .function(2, 0)
                .counters(ARCS, 1)
                .bytes();
        byte[] newer = new Gcdas(2, 1, 3)
                .function(1, 111)
                .counters(ARCS, 3)
                .function(2, 0)
                .counters(ARCS, 2, 2)
                .bytes();
        save("2026-03-01/a.gcda", older);
        save("2026-03-02/a.gcda", newer);
        assertThat(ProfileOutput.to(folder.resolve("out")).write(sum("2026-03-02", "2026-03-01")))
                .singleElement()
                .asString()
                .startsWith("1 record of an older build");
        assertThat(folder.resolve("out/a.gcda"))
                .hasBinaryContent(new Gcdas(OUR_STAMP, 2, 8)
                        .function(1, 111)
                        .counters(ARCS, 8)
                        .function(2, 0)
                        .counters(ARCS, 2, 2)
                        .bytes());

        save("older/a.gcda", older);
        save("newer/a.gcda", newer);
        assertThatThrownBy(() -> written(sum("older", "newer"))).hasMessageContainingAll("several builds", "--onto");
    }

    @Test
    void aRecordThatWasRoundedIsNotWritten() throws IOException {
        save("a/a.gcda", new Gcdas(1, 1, 3).function(1, 0).counters(ARCS, 3, 3).bytes());
        Profile rounded = sum("a").map(method -> method.map(counts -> counts.map(count -> (count + 1) / 2)));
        assertThat(ProfileOutput.to(folder.resolve("out")).write(rounded))
                .singleElement()
                .asString()
                .contains("do not agree");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../a.gcda", "/a.gcda", "b/../../a.gcda", "Makefile"})
    void aStoredProfileCannotNameAFileOutsideTheFolder(String path) {
        save("a/a.gcda", Gcdas.of(1, 1, 7));
        Profile profile = sum("a");
        Map<String, String> checked = new HashMap<>(profile.header().facts().table(Facts.CHECKED));
        checked.put("a.gcda", "B52* " + path);
        Profile forged = profile.withHeader(profile.header().toBuilder()
                .facts(Facts.NONE.with(Facts.CHECKED, checked))
                .build());
        assertThatThrownBy(() -> write(forged)).isInstanceOf(ProfileException.class);
        assertThat(folder.toFile().list()).containsExactly("a");
    }

    @Test
    void badFilesAreRefusedByName() throws IOException {
        byte[] whole = Gcdas.fixture("16/first/sites.gcda");
        for (int length = 4; length < whole.length; length += 4) {
            assertRefused(Arrays.copyOf(whole, length)).hasMessageContaining("cut short");
        }
        assertRefused("adcg*48A and so on").hasMessageContaining("GCC 9 to 16");
        assertRefused(new Gcdas(1, 1, 1).function(1, 0).zeros(ARCS, 200_000_000).bytes())
                .hasMessageContaining("limit");
        assertRefused(new Gcdas(1, 1, 1)
                        .function(1, 0)
                        .counters(TOP_VALUES, 5, -1, 2, 3)
                        .bytes())
                .hasMessageContaining("cut short");
        Path empty = save("run/a.gcda", new byte[0]);
        assertThatThrownBy(() -> sum("run")).hasMessageStartingWith(empty + ": the file is empty");
    }

    private Profile withCode(Profile profile) {
        return ProfileInputs.readCode(folder.resolve("build")).attachTo("profile", profile);
    }

    private Profile sum(String... runs) {
        return ProfileSum.of(new ProfileInputs()
                .resolve(Arrays.stream(runs)
                        .map(run -> folder.resolve(run).toString())
                        .toList()));
    }

    private Path write(Profile profile) {
        ProfileOutput.to(folder.resolve("out")).write(profile);
        return folder.resolve("out");
    }

    private byte[] written(Profile profile) throws IOException {
        return Files.readAllBytes(write(profile).resolve("a.gcda"));
    }
}
