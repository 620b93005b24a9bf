package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Records of places, of which each run lists others. */
class PlacesTest {
    private final Random random = new Random(7);

    @Test
    void aSumHasEveryPlaceThatAnInputHasAndNoOtherInAnyOrder() {
        for (int round = 0; round < 30; round++) {
            List<Profile> runs = new ArrayList<>(
                    Stream.generate(this::run).limit(2 + round % 6).toList());
            Map<String, Long> expected = new TreeMap<>();
            runs.forEach(run -> numbers(run).forEach((key, count) -> expected.merge(key, count, Long::sum)));

            Profile sum = sum(runs);
            assertThat(numbers(sum)).isEqualTo(expected);
            assertThat(sum.methods())
                    .extracting(MethodProfile::name)
                    .doesNotHaveDuplicates()
                    .isSorted();
            Collections.shuffle(runs, random);
            assertThat(sum(runs)).isEqualTo(sum);
        }
    }

    @Test
    void wideningGivesNamesakesOneSchemaAndAddsOnlyZeros() {
        for (int round = 0; round < 30; round++) {
            Profile a = run();
            Profile b = run();
            Profile wide = Places.widened(a, b);
            Map<String, Long> added = numbers(wide);
            assertThat(added).containsAllEntriesOf(numbers(a));
            added.keySet().removeAll(numbers(a).keySet());
            assertThat(added.values()).allMatch(count -> count == 0);
            for (MethodProfile method : Places.widened(b, a).methods()) {
                assertThat(wide.methods())
                        .filteredOn(other -> other.name().equals(method.name()))
                        .allMatch(other -> other.shape().schema()
                                        == method.shape().schema()
                                && other.shape().blocks().equals(method.shape().blocks()));
            }
        }
    }

    @Test
    void theyAreStoredWhole() throws IOException {
        for (int round = 0; round < 30; round++) {
            Profile run = run();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ProfileWriter.write(run, out);
            assertThat(new ProfileReader().read("stored", new ByteArrayInputStream(out.toByteArray())))
                    .isEqualTo(run);
        }
    }

    private static Profile sum(List<Profile> runs) {
        return ProfileSum.of(
                runs.stream().map(run -> ProfileSource.of("run", run)).toList());
    }

    private static Map<String, Long> numbers(Profile profile) {
        Map<String, Long> numbers = new TreeMap<>();
        for (MethodProfile method : profile.methods()) {
            MethodShape shape = method.shape();
            numbers.put(method.name(), method.counts().entries());
            for (int i = 0; i < shape.blocks().size(); i++) {
                numbers.put(
                        method.name() + " at " + Places.of(shape, i),
                        method.counts().block(i));
            }
            for (int i = 0; i < shape.sites().size(); i++) {
                String site = method.name() + " at "
                        + Places.of(shape, shape.sites().get(i).block()) + " calls ";
                method.counts().site(i).values().forEach(value -> numbers.put(site + value.name(), value.count()));
            }
        }
        return numbers;
    }

    /** A run has one function or hundreds, so that some sums span several chunks. */
    private Profile run() {
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = 0, end = random.nextBoolean() ? 1 : 300; i < end; i += 1 + random.nextInt(2)) {
            List<Place> places = new ArrayList<>();
            grow(Place.FUNCTION, places);
            List<Site> sites = new ArrayList<>();
            List<Histogram> seen = new ArrayList<>();
            for (int block = random.nextInt(4); block < places.size(); block += 1 + random.nextInt(4)) {
                sites.add(Places.site(SiteKind.CALL_TARGET, block));
                seen.add(
                        new Histogram(List.of(new Histogram.Value("g" + random.nextInt(3), 1 + random.nextInt(9))), 0));
            }
            long[] values = random.longs(1 + places.size(), 0, 4).toArray();
            methods.add(new MethodProfile(Counts.of(Places.shape("f" + i, places, sites), values, seen)));
        }
        return Profile.of(Header.builder(Toolchain.AUTOFDO).build(), methods, List.of());
    }

    private void grow(Place place, List<Place> places) {
        places.add(place);
        for (int line = 0; line < 3 && !place.isLine() && place.depth() < 3; line++) {
            for (String callee : List.of("", "g", "h")) {
                if (random.nextInt(callee.isEmpty() ? 2 : 8) == 0) {
                    grow(place.at(line / 2, -(line % 2), callee), places);
                }
            }
        }
    }
}
