package dev.pgo.merge;

import static dev.pgo.merge.Profiles.bytes;
import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.method;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkedSumTest {
    /** Runs that lack no method share all chunks; those that lack a few share most; and those that lack many, none. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.001, 0.2})
    void theBytesAreThoseOfASumTakenMethodByMethod(double missing) throws IOException {
        Random random = new Random(7);
        ProfileReader reader = new ProfileReader();
        Map<String, Long> expected = new TreeMap<>();
        List<ProfileSource> runs = new ArrayList<>();
        for (int run = 0; run < 4; run++) {
            List<MethodProfile> methods = new ArrayList<>();
            for (int i = 0; i < 2000; i++) {
                long count = random.nextLong() >>> random.nextInt(8, 64);
                if (random.nextDouble() >= missing) {
                    methods.add(method("f" + i, count));
                    expected.merge("f" + i, count, Long::sum);
                }
            }
            byte[] file = bytes(Profile.of(header().build(), methods, List.of()));
            runs.add(ProfileSource.of("run" + run, reader.read("run", new ByteArrayInputStream(file))));
        }
        List<MethodProfile> byHand = new ArrayList<>();
        expected.forEach((name, count) -> byHand.add(method(name, count)));

        Profile sum = Profiles.sum(runs);

        assertThat(bytes(sum)).isEqualTo(bytes(Profile.of(sum.header(), byHand, List.of())));
    }
}
