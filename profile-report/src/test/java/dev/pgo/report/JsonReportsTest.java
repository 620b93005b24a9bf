package dev.pgo.report;

import static dev.pgo.report.Samples.after;
import static dev.pgo.report.Samples.before;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonReportsTest {
    private static final Reports JSON = Reports.as(Format.JSON);
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** The published schema, closed, so that a field that it does not describe fails too. */
    private static Schema schema(String command) throws IOException {
        Path file = Path.of(System.getProperty("pgo.root"), "docs/schemas", command + ".schema.json");
        JsonNode schema = MAPPER.readTree(file.toFile());
        close(schema);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema);
    }

    private static void close(JsonNode node) {
        node.forEach(JsonReportsTest::close);
        if (node.has("properties")) {
            ((ObjectNode) node).put("additionalProperties", false);
        }
    }

    static JsonNode valid(String command, Report report) throws IOException {
        JsonNode json = MAPPER.readTree(report.in(JSON));
        assertThat(schema(command).validate(json)).as("%s", json).isEmpty();
        return json;
    }

    @Test
    void everyReportFitsItsSchema() throws IOException {
        for (var report :
                Samples.everyReport(Samples.saying("x", 9_000), after()).entrySet()) {
            valid(report.getValue(), report.getKey());
        }
        valid("show", Samples.show(Samples.empty()));
        valid("diff", Samples.diff(List.of(Samples.empty()), List.of(Samples.empty())));
        valid("stability", Samples.stability(List.of(before(), after(), Samples.empty())));
    }

    @Test
    void sharesStayWithinTheSchemasBoundsWhateverTheRounding() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 40; i++) {
            List<ProfileSource> runs = List.of(random(random, 0), random(random, 1), random(random, 2));
            valid("show", Samples.show(runs.get(0)));
            valid("diff", Samples.diff(runs.subList(0, 1), runs.subList(i % 2, i % 2 + 1)));
            valid("stability", Samples.stability(runs));
        }
    }

    /** Some methods are edited and some have other names. */
    private static ProfileSource random(Random random, int day) {
        MethodProfile[] methods = new MethodProfile[1 + random.nextInt(9)];
        for (int i = 0; i < methods.length; i++) {
            String name = "a.B.m" + i + "x" + random.nextInt(2) + "()V";
            int schema = 10 * i + random.nextInt(2);
            methods[i] =
                    Samples.method(name, schema, 1 + random.nextInt(999), random.nextInt(999), "a.C", SiteKind.FREED);
        }
        return Samples.run("run" + day, day, methods);
    }

    @Test
    void aCarryFitsItsSchemaAndADiffOntoABuildHasTheSameObject() throws IOException {
        List<MethodShape> shapes = random(new Random(1), 1).read().methods().stream()
                .map(MethodProfile::shape)
                .toList();
        BuildCode code = new BuildCode("classes", Toolchain.JVM, shapes, Facts.NONE, "");
        MergeResult result = Merge.run(
                List.of(new MergeInput(random(new Random(1), 0)), new MergeInput(random(new Random(2), 0))),
                new MergeOptions().onto(code));

        JsonNode stale = valid("hold", (as, out) -> as.hold(result, out)).get("stale");
        Report diff = (as, out) -> as.stale(result.onto(), null, out);
        assertThat(stale.get("methods")).isNotEmpty();
        assertThat(MAPPER.readTree(diff.in(JSON)).get("stale")).isEqualTo(stale);
    }

    @Test
    void theSchemaRefusesAWrongReport() throws IOException {
        ObjectNode json = (ObjectNode) valid("diff", Samples.diff(List.of(before()), List.of(after())));

        assertThat(schema("diff").validate(json.deepCopy().put("overlap", 65))).isNotEmpty();
        assertThat(schema("diff").validate(json.deepCopy().without("flips"))).isNotEmpty();
    }

    @Test
    void showHasTheCountsAndTheMemory() throws IOException {
        JsonNode json = valid("show", Samples.show(after()));

        assertThat(json.get("time").asText()).isEqualTo("2026-03-03T10:00:00Z");
        assertThat(json.at("/methods/0/name").asText()).isEqualTo(Samples.TOTAL);
        assertThat(json.at("/methods/0/blocks/1")).hasToString("{\"offset\":15,\"line\":5,\"count\":4000}");
        assertThat(json.at("/methods/0/edges/1")).hasToString("{\"from\":0,\"to\":17,\"count\":16000}");
        assertThat(json.at("/methods/0/sites/0/values"))
                .hasToString("[{\"name\":\"com.acme.Coupon\",\"count\":20000}]");
        assertThat(json.at("/methods/1/entries")).hasToString("0");
        assertThat(json.at("/memory/nativeLeakedBytes").asLong()).isEqualTo(80 * 20_000);
        assertThat(json.at("/memory/nativeLeakedBlocks").asLong()).isEqualTo(20_000);
    }

    @Test
    void diffHasTheScoresAndNoPValueForSingleRuns() throws IOException {
        JsonNode json = valid("diff", Samples.diff(List.of(before()), List.of(after())));

        assertThat(json.get("overlap").asDouble()).isCloseTo(0.65, within(1e-12));
        assertThat(json.at("/changes/0/distance").asDouble()).isCloseTo(0.35, within(1e-12));
        assertThat(json.get("flips").findValuesAsText("kind")).containsExactlyInAnyOrder("branch", "receiver");
        assertThat(json.get("pValue").isNull()).isTrue();
        assertThat(json.at("/memory/leaks/0/new").asBoolean()).isTrue();
    }

    @Test
    void countsAreUnsignedAndUnknownEntriesAreNull() throws IOException {
        MethodShape shape = MethodShape.ofCounters("f", -1, 1, List.of());
        MethodProfile method = new MethodProfile(Counts.of(shape, new long[] {-1}, List.of()));
        Profile profile = Profile.of(Header.builder(Toolchain.LLVM).build(), List.of(method), List.of());

        JsonNode json = valid("show", Samples.show(ProfileSource.of("p", profile)));

        assertThat(json.at("/methods/0/blocks/0/count")).hasToString("18446744073709551615");
        assertThat(json.at("/methods/0/entries").isNull()).isTrue();
    }

    @Test
    void topCutsTheRankedLists() throws IOException {
        JsonNode json = MAPPER.readTree(Samples.show(after()).in(JSON.top(1)));

        assertThat(json.get("methods")).hasSize(1);
        assertThat(json.get("methodCount").asInt()).isEqualTo(2);
    }

    @Test
    void anyTextSurvivesAsAscii() throws IOException {
        String text = "\"\033\u009b\u202e é 合計 \ud83d\ude00";
        String json = Samples.show(Samples.saying(text, 1)).in(JSON);

        assertThat(json.chars()).allMatch(c -> c == '\n' || (c >= ' ' && c <= '~'));
        assertThat(MAPPER.readTree(json).at("/notes/0").asText()).isEqualTo(text);
    }
}
