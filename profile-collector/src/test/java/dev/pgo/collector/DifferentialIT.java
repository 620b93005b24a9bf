package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Libraries;
import dev.pgo.collector.reference.Dice;
import dev.pgo.collector.reference.FlowGenerator;
import dev.pgo.collector.reference.ReferenceAgent;
import dev.pgo.collector.reference.Tallies;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The agent must agree with the reference counter on every entry, block, edge and receiver. */
class DifferentialIT {
    private static final int CLASSES = 300;
    private static final int OPTIMISED_CLASSES = 10;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void generatedControlFlow(Jdk jdk) throws Exception {
        Run reference = generate(jdk, CLASSES);
        for (String options : List.of("include=Generated*", "include=Generated*,memory")) {
            Run ours = new Host(folder, jdk).collect(options, Dice.class, CLASSES);
            assertThat(ours.out()).isEqualTo(reference.out());
            assertAgreement(ours.profile(), 10_000);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void generatedControlFlowInOptimisedCode(Jdk jdk) throws Exception {
        Run reference = generate(jdk, OPTIMISED_CLASSES);
        for (String options : List.of("include=Generated*", "include=Generated*,memory,jdk")) {
            Run ours = new Host(folder, jdk).optimising("Generated*").collect(options, Dice.class, OPTIMISED_CLASSES);
            assertThat(ours.out()).isEqualTo(reference.out());
            assertAgreement(ours.profile(), 200);
            assertThat(new Host(folder).optimised("Generated")).isGreaterThan(OPTIMISED_CLASSES);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void aLibraryInOptimisedCode(Jdk jdk) throws Exception {
        Run ours = new Host(folder, jdk)
                .optimising("org.tukaani.xz.rangecoder.*")
                .flags(referenceAgent("org.tukaani.*"))
                .collect("include=org.tukaani.*", Libraries.class, "xz");
        assertAgreement(ours.profile(), 500);
        assertThat(new Host(folder).optimised("org.tukaani")).isGreaterThan(5);
    }

    /** XZ is deterministic, so here the agent can have the library's own bytes in a run of its own. */
    @Test
    void xz() throws Exception {
        new Host(folder).flags(referenceAgent("org.tukaani.*")).plain(Libraries.class, "xz");
        assertAgreement(
                new Host(folder)
                        .collect("include=org.tukaani.*", Libraries.class, "xz")
                        .profile(),
                1000);
    }

    @ParameterizedTest
    @CsvSource({"jackson, com.fasterxml", "rhino, org.mozilla", "h2, org.h2", "languages, kotlin scala groovy"})
    @Slow
    void librariesCountedByBothInOneRun(String scene, String packages) throws Exception {
        List<String> prefixes = List.of(packages.split(" "));
        String includes =
                prefixes.stream().map(name -> "include=" + name + ".*").collect(Collectors.joining(","));
        Run ours = new Host(folder)
                .flags("-XX:TieredStopAtLevel=1", referenceAgent("(" + String.join("|", prefixes) + ")\\..*"))
                .collect(includes, Libraries.class, scene);
        assertAgreement(ours.profile(), 2000);
    }

    /** Writes so many classes, and runs them under the reference. */
    private Run generate(Jdk jdk, int classes) throws Exception {
        for (int seed = 0; seed < classes; seed++) {
            Files.write(folder.resolve("Generated" + seed + ".class"), FlowGenerator.generate(seed));
        }
        return new Host(folder, jdk).flags(referenceAgent("Generated.*")).plain(Dice.class, classes);
    }

    private String referenceAgent(String classes) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", ReferenceAgent.class.getName());
        Path jar = folder.resolve("reference.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return "-javaagent:" + jar + "=" + classes;
    }

    private void assertAgreement(Profile profile, int fewestCounts) throws IOException {
        Map<String, Long> ours = new HashMap<>();
        Set<String> watched = new HashSet<>();
        boolean oneRun = profile.methods().stream().anyMatch(method -> isReferenced(method.shape()));
        for (MethodProfile method : profile.methods()) {
            // The reference leaves a class alone if its own probes do not fit, and then no method of it calls them.
            if (!oneRun || isReferenced(method.shape())) {
                flatten(method.counts(), ours, watched);
            }
        }
        Map<String, Long> expected = new HashMap<>();
        for (String line : Files.readAllLines(folder.resolve("reference.txt"))) {
            String key = line.substring(0, line.indexOf('\t'));
            // A call that can have only one target need not have a site.
            if (!key.contains(" call ") || watched.contains(key.replaceFirst("( call \\d+) .*", "$1"))) {
                expected.put(key, Long.parseLong(line.substring(key.length() + 1)));
            }
        }
        assertThat(expected.size()).isGreaterThan(fewestCounts);
        assertThat(expected.keySet()).anyMatch(key -> key.contains(" call "));
        Set<String> differences = Stream.concat(ours.keySet().stream(), expected.keySet().stream())
                .filter(key -> !ours.getOrDefault(key, 0L).equals(expected.getOrDefault(key, 0L)))
                .map(key -> key + ": " + ours.get(key) + ", not " + expected.get(key))
                .limit(20)
                .collect(Collectors.toCollection(TreeSet::new));
        assertThat(differences).isEmpty();
    }

    private static boolean isReferenced(MethodShape shape) {
        return !shape.calls().isEmpty() && isProbe(shape.calls().get(0).target());
    }

    private static boolean isProbe(String target) {
        return target.startsWith(Tallies.class.getName());
    }

    /** The reference adds a block before a loop at offset 0, and one for each jump that it stretches past 32 KiB. */
    private static List<Integer> originalBlocks(MethodShape shape) {
        return isReferenced(shape)
                ? shape.calls().stream()
                        .filter(call -> call.target().startsWith(Tallies.class.getName() + ".block"))
                        .map(Call::block)
                        .toList()
                : IntStream.range(0, shape.blocks().size()).boxed().toList();
    }

    private static int successor(MethodShape shape, int block) {
        return shape.edges().stream()
                .filter(edge -> edge.from() == block)
                .findFirst()
                .orElseThrow()
                .to();
    }

    private static void flatten(Counts counts, Map<String, Long> into, Set<String> watched) {
        MethodShape shape = counts.shape();
        into.merge(shape.name() + " entry", counts.entries(), Long::sum);
        List<Integer> original = originalBlocks(shape);
        for (int i = 0; i < original.size(); i++) {
            into.merge(shape.name() + " block " + i, counts.block(original.get(i)), Long::sum);
        }
        for (int i = 0; i < shape.edges().size(); i++) {
            Edge edge = shape.edges().get(i);
            int from = original.indexOf(edge.from());
            int to = original.indexOf(original.contains(edge.to()) ? edge.to() : successor(shape, edge.to()));
            if (from >= 0) {
                into.merge(shape.name() + " edge " + from + " " + to, counts.edge(i), Long::sum);
            }
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            if (site.kind() == SiteKind.RECEIVER) {
                long call = shape.calls().subList(0, site.key()).stream()
                        .filter(earlier -> !isProbe(earlier.target()))
                        .count();
                String key = shape.name() + " call " + call;
                watched.add(key);
                counts.site(i)
                        .values()
                        .forEach(value ->
                                into.merge(key + " " + Tallies.family(value.name()), value.count(), Long::sum));
            }
        }
    }
}
