package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pgo.format.Container.Frame;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A damaged file is refused by name and place, and never reads as a smaller profile. */
class DamageTest {
    private final byte[] file;

    DamageTest() throws IOException {
        file = Samples.bytes(Samples.everyFeatureOfFormat1());
    }

    @Test
    void everyCut() {
        assertThat(refusal(new byte[0])).contains("a.prof: the file is empty");
        for (int length = 1; length < file.length; length++) {
            assertThat(refusal(Arrays.copyOf(file, length))).contains("a.prof: byte " + length, "cut short");
        }
    }

    @Test
    void everyFlippedByte() {
        for (int at = 0; at < file.length; at++) {
            for (int bits : new int[] {0x01, 0x80, 0xff}) {
                byte[] flipped = file.clone();
                flipped[at] ^= (byte) bits;
                assertThat(refusal(flipped)).startsWith("a.prof: byte ");
            }
        }
    }

    @Test
    void aWholeFrameLostOrMoreAtTheEnd() {
        List<Frame> frames = Container.split(file);
        int endMarker = 14;
        int skipped = frames.get(frames.size() - 1).payload().length + 9;
        byte[] shorter = Arrays.copyOf(file, file.length - skipped);
        System.arraycopy(file, file.length - endMarker, shorter, shorter.length - endMarker, endMarker);

        assertThat(refusal(shorter)).contains("frames are missing");
        assertThat(refusal(Arrays.copyOf(file, file.length + 1))).contains("data follows the end marker");
    }

    @Test
    void aForeignFileOrANewerMajorVersion() {
        assertThat(refusal("{}".getBytes(StandardCharsets.UTF_8))).contains("not a pgo profile");
        assertThat(refusal(Container.join(2, 0, Container.split(file)))).contains("format version 2", "Upgrade");
    }

    @Test
    void nonsenseUnderValidChecksumsGivesAProfileOrARefusal() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            List<Frame> frames = new ArrayList<>(Container.split(file));
            byte[] payload = frames.get(random.nextInt(frames.size())).payload();
            for (int changes = 1 + random.nextInt(3); changes > 0 && payload.length > 0; changes--) {
                payload[random.nextInt(payload.length)] = (byte) random.nextInt();
            }
            try {
                assertThat(Samples.read(Container.join(1, 0, frames)).total()).isNotNegative();
            } catch (ProfileException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 4900);
    }

    private static String refusal(byte[] bytes) {
        return assertThrows(ProfileException.class, () -> Samples.read(bytes)).getMessage();
    }
}
