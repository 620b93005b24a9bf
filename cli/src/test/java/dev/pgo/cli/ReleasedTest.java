package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pgo.cli.internal.command.PgoCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds this build to release 1.0.0, which wrote every file in {@code released/}: profiles of the example shop, what it
 * showed of each, its options, and the fields of its JSON. None of them may ever change.
 */
class ReleasedTest {
    private static final Path RELEASED = Pgo.ROOT.resolve("cli/src/test/resources/released");

    @ParameterizedTest
    @ValueSource(strings = {"phases.prof", "phases.prof#steady", "memory.prof", "blend.prof", "foreign.prof"})
    void aStoredProfileOpensWhole(String input) throws IOException {
        Path shown = RELEASED.resolve(input.replace(".prof", "").replace('#', '-') + ".json");
        ObjectNode then = (ObjectNode) new ObjectMapper().readTree(shown.toFile());
        then.remove("files");

        assertHas(InProcess.json("show", RELEASED + "/" + input), then, "");
    }

    /** The shop takes 20,000 orders, and the steady phase began with the 1,001st. */
    @Test
    void theStoredCountsAreThoseOfTheProgram() throws IOException {
        assertThat(orders("phases.prof#steady")).isEqualTo(19_000);
        assertThat(orders("blend.prof")).isEqualTo(20_000);
    }

    @Test
    void aStoredBlendOfThreeEqualRunsAllocatesWhatOneDoes() throws IOException {
        JsonNode allocated = InProcess.json("diff", RELEASED.resolve("memory.prof"), RELEASED.resolve("blend.prof"))
                .at("/memory/allocated");

        assertThat(allocated.get("bytesB").asLong())
                .isPositive()
                .isEqualTo(allocated.get("bytesA").asLong());
    }

    @Test
    void everyCommandHasItsOptions() throws IOException {
        for (String line : Files.readAllLines(RELEASED.resolve("options.txt"))) {
            List<String> words = List.of(line.split(" "));
            assertThat(PgoCommand.parser()
                            .getSubcommands()
                            .get(words.get(0))
                            .getCommandSpec()
                            .optionsMap()
                            .keySet())
                    .containsAll(words.subList(1, words.size()));
        }
    }

    @Test
    void everyReportHasItsFields() throws IOException {
        for (String line : Files.readAllLines(RELEASED.resolve("fields.txt"))) {
            String[] parts = line.split("\t", -1);
            Stream<Object> command = Arrays.stream(parts[0].split(" "))
                    .map(word -> word.endsWith(".prof") ? RELEASED.resolve(word) : word);
            Set<String> fields = new HashSet<>();
            collect(InProcess.json(command.toArray()), "", fields);

            assertThat(fields).as(parts[0]).contains(parts[1].split(" "));
        }
    }

    private static long orders(String input) throws IOException {
        return InProcess.json("show", RELEASED + "/" + input, "--method", "Checkout.charge")
                .at("/methods/0/entries")
                .asLong();
    }

    /** Objects may have gained fields, and methods may rank in another order. */
    private static void assertHas(JsonNode now, JsonNode then, String path) {
        if (then.isObject()) {
            then.properties()
                    .forEach(field ->
                            assertHas(now.path(field.getKey()), field.getValue(), path + "/" + field.getKey()));
        } else if (then.isArray()) {
            assertThat(now.isArray() ? now.size() : -1).as(path).isEqualTo(then.size());
            for (int i = 0; i < then.size(); i++) {
                JsonNode name = then.get(i).get("name");
                JsonNode same = path.equals("/methods")
                        ? now.valueStream()
                                .filter(method -> method.get("name").equals(name))
                                .findFirst()
                                .orElse(now.get(i))
                        : now.get(i);
                assertHas(same, then.get(i), path + "/" + i);
            }
        } else if (then.isNumber() && now.isNumber()) {
            assertThat(now.decimalValue()).as(path).isEqualByComparingTo(then.decimalValue());
        } else {
            assertThat(now).as(path).isEqualTo(then);
        }
    }

    private static void collect(JsonNode node, String path, Set<String> into) {
        into.add(path);
        node.properties().forEach(field -> collect(field.getValue(), path + "/" + field.getKey(), into));
        if (node.isArray()) {
            node.forEach(item -> collect(item, path, into));
        }
    }
}
