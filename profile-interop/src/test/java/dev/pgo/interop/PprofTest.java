package dev.pgo.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.testing.Tools;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PprofTest extends Fixtures {
    @Test
    void aGoProfileHasTheEdgesOfTwoLocations() throws Exception {
        Profile profile = read(gzip(Pprof.sample().bytes()));
        assertThat(records(profile))
                .containsExactly(
                        "hash 5 []",
                        "idle 4 []",
                        "loop 0 [call@3 serve=8]",
                        "main 0 [call@-9 serve=1]",
                        "put 3 [call@2 hash=5]",
                        "serve 1 [call@7 put=8]",
                        "walk 2 [call@0 walk=2]");
        assertThat(profile.header().toolchain()).isEqualTo(Toolchain.GO);
        assertThat(profile.header().samples()).isEqualTo(15);
        assertThat(profile.header().start()).isEqualTo(Instant.parse("2026-03-02T10:00:00Z"));
        assertThat(profile.header().facts().table("inlined")).containsOnlyKeys("hash", "serve", "walk");
    }

    @Test
    void otherProfilesHaveTheEdgesOfWholeStacksOnceEach() {
        Profile profile = read(new Pprof("samples/count")
                .inFiles(".cc")
                .sample(3, "?", "walk:2", "walk:5", "walk:5", "walk:5", "main:1")
                .bytes());
        assertThat(profile.header().toolchain()).isEqualTo(Toolchain.PPROF);
        assertThat(records(profile))
                .containsExactly(
                        "(unknown) 3 []", "main 0 [call@1 walk=3]", "walk 0 [call@2 (unknown)=3, call@5 walk=3]");
    }

    @Test
    void timeBecomesSamplesAndAHeapProfileIsNoCpuProfile() {
        assertThat(records(read(
                        new Pprof("cpu/nanoseconds").sample(70_000_000, "a:1").bytes())))
                .containsExactly("a 7 []");
        Profile heap = read(new Pprof("alloc_space/bytes").sample(4096, "a:1").bytes());
        assertThat(heap.header().dialect()).isEqualTo("alloc_space/bytes");
        assertThat(rewritten(heap, "heap.pb.gz").header()).isEqualTo(heap.header());
        assertThatThrownBy(() -> rewritten(heap, "default.pgo")).hasMessageContaining("cannot hold a pprof profile");
    }

    /** The first file has samples of 10 ms. The second has the same time, in other calls, and a period that is untrue. */
    @ParameterizedTest
    @CsvSource({"10000000, 1000000000", "10000000, 1", "1000000, 10000000", "10309278, 0", "3333337, 1000000000"})
    void timeKeepsItsRatiosWhateverThePeriod(long tick, long period) {
        long ticks = Math.round(1e9 / tick);
        save(
                "in/a.pprof",
                new Pprof("samples/count").sample(10_000, "x:0", "main:1").bytes());
        save(
                "in/b.pprof",
                new Pprof("cpu/nanoseconds")
                        .withPeriod(period)
                        .sample(90 * ticks * tick + (tick % 2), "a:0", "main:2")
                        .sample((10 * ticks - 1) * tick, "b:0", "main:3")
                        .sample(tick, "c:0", "main:4")
                        .bytes());
        Profile sum = rewritten(
                ProfileSum.of(new ProfileInputs().resolve(folder.resolve("in").toString())), "default.pgo");
        Map<String, Double> shares = new HashMap<>();
        CallGraph.of(sum).edges().forEach(edge -> shares.put(edge.callee(), edge.count() / sum.total()));
        Map.of("x", 0.5, "a", 0.45, "b", 0.05 - 0.005 / ticks, "c", 0.005 / ticks)
                .forEach((callee, share) -> assertThat(shares.get(callee)).isCloseTo(share, withinPercentage(0.5)));
    }

    @Test
    void aGoProfileWithoutStartLinesIsRefusedByThatName() {
        Path good = save("good.pprof", Pprof.sample().bytes());
        Path bad = save(
                "bad.pprof",
                new Pprof("samples/count").withoutStartLines().sample(1, "a:1").bytes());
        assertThatThrownBy(() -> ProfileSum.of(new ProfileInputs().resolve(List.of(good.toString(), bad.toString()))))
                .hasMessageStartingWith(bad.toString())
                .hasMessageContaining("start_line");
        assertThatThrownBy(() -> rewritten(read(bad), "default.pgo")).hasMessageContaining("start_line");
    }

    @Test
    void pprofShowsOnlySamplesAndCallsThatWereSeen() throws Exception {
        rewritten(read(Pprof.sample().bytes()), "a.pb.gz");
        assertThat(traces("self_samples")).containsExactlyInAnyOrder("5 hash", "4 idle", "3 put", "2 walk", "1 serve");
        assertThat(traces("call_samples"))
                .containsExactlyInAnyOrder("5 hash put", "8 put serve", "8 serve loop", "1 serve main", "2 walk walk");
    }

    private List<String> traces(String column) throws Exception {
        String text = Tools.run(
                folder, Tools.require("go"), "tool", "pprof", "-sample_index=" + column, "-traces", "a.pb.gz");
        return Arrays.stream(text.split("-+\\+-+"))
                .skip(1)
                .map(trace -> trace.strip().replaceAll("\\s+", " "))
                .filter(trace -> trace.matches("-?[1-9].*"))
                .toList();
    }

    @Test
    void aGoProfileGoesBackToItsCompilerAsAPgoFile() {
        assertThat(ProfileFiles.outputEnding(save("a.pprof", Pprof.sample().bytes())))
                .isEqualTo(".pgo");
    }

    @Test
    void aProfileWithoutSamplesGoesWithGosOthers() {
        assertThat(read(new Pprof("samples/count").bytes()).header().toolchain())
                .isEqualTo(Toolchain.GO);
    }

    @Test
    void aWrittenFileKeepsTheHeaderOfABlend() {
        Profile profile = read(Pprof.sample().bytes());
        Profile blend = profile.withHeader(
                profile.header().toBuilder().samples(45).runs(3).build());
        assertThat(rewritten(blend, "default.pgo")).isEqualTo(blend);
    }

    /** A hold or a bisect takes records from two profiles, whose calls and samples then do not add up. */
    @ParameterizedTest
    @ValueSource(strings = {".go", ".cc"})
    void anyMixOfRecordsReadsBackTheSame(String ending) {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            Profile mix = mix(random, ending);
            assertThat(rewritten(mix, "mix.pb.gz").methods())
                    .as("round %d", round)
                    .isEqualTo(mix.methods());
        }
    }

    @Test
    void goFindsTheEdgesThatWeReadAndWrite() throws Exception {
        Random random = new Random(2);
        for (int round = 0; round < 5; round++) {
            Path input = save(
                    "cpu.pprof",
                    (round == 0 ? Pprof.sample() : tangle(random, ".go").sample(2, "?", "a:1")).bytes());
            assertThat(edgesOf(read(input))).containsExactlyInAnyOrderElementsOf(preprofile(input));
            Profile profile = round < 3 ? read(input) : mix(random, ".go");
            rewritten(profile, "default.pgo");
            assertThat(preprofile(folder.resolve("default.pgo"))).containsExactlyInAnyOrderElementsOf(edgesOf(profile));
        }
    }

    @Test
    void anExportHasTheCallsOfIndirectSites() throws Exception {
        ProfileOutput.to(folder.resolve("a.pb.gz"))
                .write(read(":ir\nrun\n1\n1\n9\n1\n0\n1\n2\nadd:7\nsub:2\n\nadd\n1\n1\n7\n\n"));
        String traces =
                Tools.run(folder, Tools.require("go"), "tool", "pprof", "-sample_index=calls", "-traces", "a.pb.gz");
        assertThat(traces).containsPattern("7 +add\\s+run").containsPattern("2 +sub\\s+run");
    }

    @Test
    void refusesEveryCutOfAGzip() throws Exception {
        byte[] whole = gzip(Pprof.sample().bytes());
        for (int length = 2; length < whole.length; length++) {
            assertRefused(Arrays.copyOf(whole, length)).hasMessageContaining("byte");
        }
    }

    @Test
    void refusesADifferenceAndAnOverflow() {
        assertRefused(new Pprof("samples/count").sample(-1, "a:1").bytes()).hasMessageContaining("difference of two");
        assertRefused(new Pprof("samples/count")
                        .sample(Long.MAX_VALUE, "a:1")
                        .sample(1, "a:1")
                        .bytes())
                .hasMessageContaining("2^63");
    }

    @Test
    void refusesStacksThatExpandPastTheLimit() {
        String location = String.join(" ", Collections.nCopies(3000, "a:1"));
        assertRefused(new Pprof("samples/count")
                        .sample(1, Collections.nCopies(3000, location).toArray(String[]::new))
                        .bytes())
                .hasMessageContaining("limit of 4 million frames");
    }

    private Profile rewritten(Profile profile, String name) {
        ProfileOutput.to(folder.resolve(name)).write(profile);
        return read(folder.resolve(name));
    }

    private Profile mix(Random random, String ending) {
        List<Profile> both = List.of(
                read(tangle(random, ending).bytes()),
                read(tangle(random, ending).bytes()));
        List<MethodProfile> methods = names(both.get(0)).stream()
                .map(name -> method(both.get(random.nextInt(2)), name))
                .toList();
        return Profile.of(both.get(0).header(), methods, List.of());
    }

    /** Five functions that call one another at random. */
    private static Pprof tangle(Random random, String ending) {
        Pprof pprof = new Pprof("samples/count").inFiles(ending);
        for (int i = 0; i < 30; i++) {
            String[] stack = new String[1 + random.nextInt(4)];
            Arrays.setAll(stack, unused -> frame(random) + (random.nextBoolean() ? "" : " " + frame(random)));
            stack[0] = i < 5 ? (char) ('a' + i) + ":0" : stack[0];
            pprof.sample(1L + random.nextInt(9), stack);
        }
        return pprof;
    }

    private static String frame(Random random) {
        return (char) ('a' + random.nextInt(5)) + ":" + random.nextInt(3);
    }

    private List<String> preprofile(Path file) throws Exception {
        List<String> lines = Tools.run(folder, Tools.require("go"), "tool", "preprofile", "-i", file)
                .lines()
                .toList();
        List<String> edges = new ArrayList<>();
        for (int i = 1; i < lines.size(); i += 3) {
            edges.add(String.join(" ", lines.subList(i, i + 3)));
        }
        return edges;
    }

    private static List<String> edgesOf(Profile profile) {
        return CallGraph.of(profile).edges().stream()
                .map(edge -> edge.caller().name() + " " + edge.callee() + " " + edge.offset() + " " + edge.count())
                .map(edge -> edge.replace("(unknown)", ""))
                .toList();
    }

    private static List<String> records(Profile profile) {
        return profile.methods().stream()
                .map(method -> method.name() + " " + method.counts().counter(0) + " " + sites(method))
                .toList();
    }
}
