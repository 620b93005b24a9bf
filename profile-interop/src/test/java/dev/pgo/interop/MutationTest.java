package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.CodeInputs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged input yields a profile that can be stored, or a refusal in the user's words, and nothing else. */
class MutationTest extends Fixtures {
    private static final int ROUNDS = Integer.getInteger("pgo.mutations", 1500);
    private static final List<String> WORDS = List.of(
            "\n", ":", "<", "-1", "0", "4294967296", "18446744073709551615", "[", "{", "}", "\"", "null", "$1\n", "\0");

    @Test
    void proftext() throws IOException {
        mutate(PROFTEXT.getBytes(UTF_8), 1);
    }

    @Test
    void iprof() throws IOException {
        mutate(IPROF.getBytes(UTF_8), 2);
    }

    @Test
    void gzippedIprof() throws IOException {
        mutate(gzip(IPROF.getBytes(UTF_8)), 3);
    }

    @Test
    void bareMibc() throws IOException {
        mutate(Mibcs.sample(), 4);
    }

    @Test
    void zippedMibc() throws IOException {
        mutate(zip(Mibcs.sample(), "a.mibc.dll"), 5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "llvm14.profraw",
                "32-bit.profraw",
                "front-end.profraw",
                "llvm23.profraw",
                "vtables.profdata",
                "front-end.profdata",
                "front-end23.profdata"
            })
    void llvmBinary(String name) throws IOException {
        mutate(LlvmFilesTest.fixture(name), 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"server.txt", "plain.afdo", "extended.afdo", "packed.afdo"})
    void llvmSamples(String name) throws IOException {
        mutate(AfdoTest.fixture(name), 7);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 10, 16})
    void gcda(int version) throws IOException {
        mutate(Gcdas.fixture(version + "/both/sites.gcda"), 14, ROUNDS / 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 16})
    void gcno(int version) throws IOException {
        Profile counts = read(save("sites.gcda", Gcdas.fixture(version + "/both/sites.gcda")));
        CodeInputs inputs = new CodeInputs();
        mutate(Gcdas.fixture(version + "/sites.gcno"), 15, ROUNDS / 3, "sites.gcno", file -> {
            Profile profile = inputs.read(file).attachTo("counts", counts);
            profile.methods().forEach(method -> method.counts().flow());
            return profile;
        });
    }

    @Test
    void goProfile() throws IOException {
        mutate(Pprof.sample().bytes(), 11);
    }

    @Test
    void aGoProfileOfOursAndOneOfTimeAlone() throws IOException {
        Path file = folder.resolve("default.pgo");
        ProfileOutput.to(file).write(read(Pprof.sample().bytes()));
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            mutate(in.readAllBytes(), 16, ROUNDS / 3);
        }
        mutate(
                new Pprof("cpu/nanoseconds")
                        .sample(10_309_278, "a:1", "b:2")
                        .sample(77, "b:1")
                        .bytes(),
                17,
                ROUNDS / 3);
    }

    @Test
    void gzippedHeapProfile() throws IOException {
        mutate(
                gzip(new Pprof("alloc_space/bytes")
                        .sample(64, "a:1", "b:2", "a:3")
                        .bytes()),
                12);
    }

    /** A recording is large, as it describes every type of event. */
    @Test
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void jfr() throws IOException {
        mutate(JfrTest.recording(), 13, ROUNDS / 10);
    }

    private void mutate(byte[] original, long seed) throws IOException {
        mutate(original, seed, ROUNDS);
    }

    private void mutate(byte[] original, long seed, int rounds) throws IOException {
        mutate(original, seed, rounds, "mutant", Fixtures::read);
    }

    private void mutate(byte[] original, long seed, int rounds, String name, Function<Path, Profile> reader)
            throws IOException {
        Random random = new Random(seed);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = original;
            for (int edits = 1 + random.nextInt(3); edits > 0 && bytes.length > 0; edits--) {
                bytes = edit(bytes, random);
            }
            Path file = save(name, bytes);
            try {
                assertStorable(reader.apply(file));
            } catch (ProfileException e) {
                refused++;
                assertThat(e.getMessage())
                        .as("round %d", round)
                        .startsWith(file + ": ")
                        .doesNotContain("Exception", "cannot read it", "Feature", "Source:")
                        .hasSizeLessThan(600);
            } catch (RuntimeException e) {
                throw new AssertionError("round " + round, e);
            }
        }
        assertThat(refused).as("some mutants are refused and some read").isBetween(1, rounds - 1);
    }

    private static void assertStorable(Profile profile) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProfileWriter.write(profile, out);
        Profile stored = new ProfileReader().read("stored", new ByteArrayInputStream(out.toByteArray()));
        assertThat(stored).isEqualTo(profile);
    }

    private static byte[] edit(byte[] bytes, Random random) {
        int at = random.nextInt(bytes.length);
        int end = Math.min(bytes.length, at + 1 + random.nextInt(8));
        byte[] copy = bytes.clone();
        switch (random.nextInt(10)) {
            case 0, 1, 2 -> copy[at] ^= (byte) (1 << random.nextInt(8));
            case 3, 4 -> copy[at] = (byte) random.nextInt();
            case 5 -> Arrays.fill(copy, at, end, (byte) (random.nextBoolean() ? 0 : -1));
            case 6 -> System.arraycopy(bytes, random.nextInt(bytes.length - (end - at) + 1), copy, at, end - at);
            case 7 -> copy = splice(bytes, at, random.nextBoolean() ? end : bytes.length, "");
            default -> copy = splice(bytes, at, at, WORDS.get(random.nextInt(WORDS.size())));
        }
        return copy;
    }

    private static byte[] splice(byte[] bytes, int from, int to, String text) {
        return new Blob()
                .add(Arrays.copyOf(bytes, from))
                .add(text.getBytes(UTF_8))
                .add(Arrays.copyOfRange(bytes, to, bytes.length))
                .toByteArray();
    }
}
