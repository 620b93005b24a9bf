package dev.pgo.merge;

import static dev.pgo.merge.Profiles.blend;
import static dev.pgo.merge.Profiles.bytes;
import static dev.pgo.merge.Profiles.counts;
import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.run;
import static dev.pgo.merge.Profiles.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MergePropertiesTest {
    private static final double[] WEIGHTS = {1, 1, 3, 0.5, 0.3, 0.001, 1e6};

    @Property(tries = 40, seed = "1")
    void bytesDoNotDependOnOrderOrThreads(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<MergeInput> inputs = weighted(runs(random), random);
        MergeOptions options = new MergeOptions().normalize(random.nextBoolean());
        if (random.nextBoolean()) {
            options.blendDays(1 + random.nextInt(4)).halfLife(0.5 + random.nextInt(3));
        }
        byte[] serial = bytes(Merge.run(inputs, options.threads(1)).profile());

        Collections.shuffle(inputs, random);

        assertThat(bytes(Merge.run(inputs, options.threads(4)).profile())).isEqualTo(serial);
    }

    @Property(tries = 40, seed = "2")
    void shardsMergeAgainToTheSameRecords(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<ProfileSource> runs = runs(random);
        Profile whole = Profiles.sum(runs);

        Collections.shuffle(runs, random);
        int split = 1 + random.nextInt(runs.size() - 1);
        Profile again = Profiles.sum(List.of(
                ProfileSource.of("left", Profiles.sum(runs.subList(0, split))),
                ProfileSource.of("right", Profiles.sum(runs.subList(split, runs.size())))));

        assertThat(bytes(again.withHeader(whole.header()))).isEqualTo(bytes(whole));
        assertThat(again.header().toBuilder().inputs(whole.header().inputs()).build())
                .isEqualTo(whole.header());
    }

    @Property(tries = 40, seed = "3")
    void weightedSumsAgreeWithDecimalArithmetic(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<MergeInput> inputs = weighted(runs(random), random);
        Map<String, BigDecimal> expected = new HashMap<>();
        for (MergeInput input : inputs) {
            numbers(input.source().read())
                    .forEach((key, count) ->
                            expected.merge(key, count.multiply(BigDecimal.valueOf(input.weight())), BigDecimal::add));
        }
        expected.replaceAll((key, sum) -> sum.setScale(0, RoundingMode.HALF_UP).max(BigDecimal.ONE));

        assertThat(numbers(Merge.run(inputs, new MergeOptions()).profile())).isEqualTo(expected);
    }

    @Property(tries = 40, seed = "4")
    void aBlendHasEveryMethodOnceOnItsNewestSchema(@ForAll long seed) throws IOException {
        List<ProfileSource> runs = runs(new Random(seed));
        Map<String, Long> newest = new HashMap<>();
        for (ProfileSource run : runs) {
            run.read()
                    .methods()
                    .forEach(method -> newest.put(method.name(), method.shape().schema()));
        }

        Profile blend = blend(99, runs.toArray(ProfileSource[]::new)).profile();

        assertThat(blend.methods())
                .hasSize(newest.size())
                .allSatisfy(method -> assertThat(method.shape().schema()).isEqualTo(newest.get(method.name())));
    }

    /** Returns each number above zero under a key of its own. Sampled histograms have another rule. */
    private static Map<String, BigDecimal> numbers(Profile profile) {
        Map<String, BigDecimal> numbers = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            for (int phase = 0; phase < profile.header().layerCount(); phase++) {
                List<Header.Phase> phases = profile.header().phases();
                String key = (phases.isEmpty() ? "unphased" : phases.get(phase).name()) + " " + method.name() + " "
                        + method.shape().schema() + " ";
                Counts counts = method.layers().get(phase);
                for (int i = 0; i < counts.values().length; i++) {
                    numbers.put(key + i, BigDecimal.valueOf(counts.values()[i]));
                }
                for (int i = 0; i < counts.sites().size(); i++) {
                    Site site = method.shape().sites().get(i);
                    if (!site.sampled()) {
                        numbers.put(
                                key + site + "other",
                                BigDecimal.valueOf(counts.site(i).other()));
                        for (Histogram.Value value : counts.site(i).values()) {
                            numbers.put(key + site + value.name(), BigDecimal.valueOf(value.count()));
                            numbers.put(key + site + value.name() + "bytes", BigDecimal.valueOf(value.bytes()));
                        }
                    }
                }
            }
        }
        numbers.values().removeIf(number -> number.signum() == 0);
        return numbers;
    }

    private static List<MergeInput> weighted(List<ProfileSource> runs, Random random) {
        List<MergeInput> inputs = new ArrayList<>();
        runs.forEach(run -> inputs.add(new MergeInput(run, WEIGHTS[random.nextInt(WEIGHTS.length)])));
        return inputs;
    }

    /** Returns runs, oldest first, that went through one reader: some share their shapes and some do not. */
    private static List<ProfileSource> runs(Random random) throws IOException {
        ProfileReader reader = new ProfileReader();
        List<ProfileSource> runs = new ArrayList<>();
        int builds = 1 + random.nextInt(12);
        long program = random.nextLong();
        for (int i = 0, count = 2 + random.nextInt(12); i < count; i++) {
            Header.Builder header =
                    header("2026-03-0" + (1 + i / 3) + "T1" + i % 3 + ":00").runs(1 + random.nextInt(2));
            if (random.nextInt(3) == 0) {
                header.phases(List.of(new Header.Phase("startup", true), new Header.Phase("steady", true)));
            }
            List<MethodProfile> methods = new ArrayList<>();
            for (MethodShape shape : shapes(new Random(program + 1000L * random.nextInt(builds)))) {
                List<Counts> layers = new ArrayList<>();
                while (layers.size() < header.build().layerCount()) {
                    layers.add(randomCounts(shape, random));
                }
                methods.add(new MethodProfile(layers));
            }
            byte[] file = bytes(Profile.of(header.build(), methods, List.of()));
            runs.add(ProfileSource.of("run" + i, reader.read("run", new ByteArrayInputStream(file))));
        }
        return runs;
    }

    private static List<MethodShape> shapes(Random build) {
        List<MethodShape> shapes = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            if (i > 0 && build.nextInt(5) == 0) {
                continue;
            }
            int schema = build.nextInt(8) == 0 ? 2 : 1;
            List<Site> sites =
                    new ArrayList<>(List.of(new Site(SiteKind.RECEIVER, 0, 0, -1, 0, "", false, i % 2 == 0)));
            if (build.nextBoolean()) {
                sites.add(Site.at(SiteKind.ALLOCATION, build.nextInt(2)));
            }
            List<Block> blocks = new ArrayList<>();
            for (int block = 0; block <= schema; block++) {
                blocks.add(Block.at(3 * block + build.nextInt(2)));
            }
            shapes.add(new MethodShape(
                    "a.C" + i + ".m()V", schema, "", true, true, blocks, List.of(new Edge(0, 1)), List.of(), sites));
        }
        return shapes;
    }

    private static Counts randomCounts(MethodShape shape, Random random) {
        long[] values = new long[shape.valueCount()];
        Arrays.setAll(values, i -> random.nextInt(3) == 0 ? 0 : random.nextInt(1 << random.nextInt(30)));
        // No day is so small that it would pass for a failed run.
        values[1] |= shape.name().equals("a.C0.m()V") ? 1L << 32 : 0;
        List<Histogram> sites = new ArrayList<>();
        while (sites.size() < shape.sites().size()) {
            List<Histogram.Value> seen = new ArrayList<>();
            for (int n = random.nextInt(5); n > 0; n--) {
                seen.add(new Histogram.Value("T" + random.nextInt(20), random.nextInt(50), random.nextInt(2) * 64L));
            }
            sites.add(new Histogram(seen, random.nextInt(2)));
        }
        return Counts.of(shape, values, sites);
    }
}
