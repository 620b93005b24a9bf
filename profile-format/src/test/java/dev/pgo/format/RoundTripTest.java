package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundTripTest {
    @Property(tries = 60, seed = "1")
    void whatIsWrittenIsRead(@ForAll long seed) throws IOException {
        Profile profile = Samples.random(seed);

        assertThat(Samples.read(Samples.bytes(profile))).isEqualTo(profile);
    }

    @Property(tries = 30, seed = "2")
    void equalContentGivesEqualBytes(@ForAll long seed) throws IOException {
        Profile profile = Samples.random(seed);
        byte[] bytes = Samples.bytes(profile);
        List<MethodProfile> shuffled = new ArrayList<>(profile.methods());
        Collections.shuffle(shuffled, new Random(seed));

        assertThat(Samples.bytes(Profile.of(profile.header(), shuffled, profile.skipped())))
                .isEqualTo(bytes);
        assertThat(Samples.bytes(Samples.read(bytes))).isEqualTo(bytes);
    }
}
