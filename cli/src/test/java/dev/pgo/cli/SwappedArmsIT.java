package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits that leave the flow graph alone. Every day does the same work, so the blend must equal the last day. */
class SwappedArmsIT {
    /** Each method's name, and its body before and after the edit. Nine calls in ten have k above 0. */
    private static final String METHODS = """
            field    | if (k > 0) p++; else q++;               | if (k <= 0) q++; else p++;
            local    | if (k > 0) x++; else y++;               | if (k <= 0) y++; else x++;
            constant | p = k > 0 ? 3 : 4;                      | p = k < 1 ? 4 : 3;
            operator | if (k > 0) p += k; else p -= k;         | if (k <= 0) p -= k; else p += k;
            loops    | if (k > 0) while (x < 3) x++; else while (y < 7) y++; | if (k <= 0) while (y < 7) y++; else while (x < 3) x++;
            compound | if (k > 0 && k < 99) x++; else y++;     | if (!(k > 0 && k < 99)) y++; else x++;
            cases    | switch (k) { case 0: x++; break; case 1: y++; break; default: p++; } | switch (k) { default: p++; break; case 0: x++; break; case 1: y++; }
            newLocal | int u = 0, v = 0; if (k > 0) u++; else v++; | int w = 0, u = 0, v = 0; if (k > 0) u++; else v++;
            newValue | p = k > 0 ? 3 : 4;                      | p = k >= 1 ? 4 : 5;
            """;

    @TempDir
    static Path folder;

    private static Pgo pgo;
    private static String account;

    @BeforeAll
    static void blendThreeDays() throws IOException {
        pgo = new Pgo(folder);
        collect(1, "2026-03-01");
        pgo.run("convert", "days/2026-03-01.prof", "-o", "days/2026-03-02.prof", "--time", "2026-03-02")
                .succeeded();
        collect(2, "2026-03-03");
        account = pgo.run("merge", "days", "--blend-days", "3").succeeded().err();
    }

    private static void collect(int version, String day) throws IOException {
        StringBuilder source = new StringBuilder("import java.util.*; public class Cart { static int p, q;\n");
        StringBuilder calls = new StringBuilder();
        for (String line : METHODS.lines().toList()) {
            String[] parts = line.split("\\|", -1);
            source.append(
                    "static int %s(int k) { int x = 0, y = 0; %s return 0; }\n".formatted(parts[0], parts[version]));
            calls.append(parts[0]).append("(i % 10);");
        }
        source.append("""
                static void total(List<?> a) {} static void total(ArrayList<?> a) {} static void total(String s, List<?> a) {}
                public static void main(String[] args) {
                    for (int i = 0; i < 1000; i++) { %s }
                    total(List.of()); total(new ArrayList<>()); total("", List.of());
                }}""".formatted(calls));
        Path file = Files.writeString(Files.createDirectory(folder.resolve(day)).resolve("Cart.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                .isZero();
        pgo.run("collect", "-o", "days/" + day + ".prof", "--time", day, "--", Pgo.JAVA, "-cp", day, "Cart")
                .succeeded();
    }

    private static Profile read(String file) {
        return new ProfileInputs()
                .resolve(folder.resolve(file).toString())
                .get(0)
                .read();
    }

    private static Counts counts(String file, String method) {
        return read(file).methods().stream()
                .filter(record -> record.name().equals("Cart." + method + "(I)I"))
                .findFirst()
                .orElseThrow()
                .counts();
    }

    private static MethodChange change(String method) {
        return ProfileDiff.of(read("days/2026-03-01.prof"), read("days/2026-03-03.prof")).methods().stream()
                .filter(change -> change.name().equals("Cart." + method + "(I)I"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theBlendGivesNinetyPercentAndReportsTheEdit() {
        Counts blended = counts("merged.prof", "field");

        assertThat(IntStream.range(0, 4).mapToLong(blended::block)).containsExactly(1000L, 100L, 900L, 1000L);
        assertThat(blended.shape().schema())
                .isEqualTo(counts("days/2026-03-01.prof", "field").shape().schema());
        assertThat(account).contains("7 methods");
    }

    @ParameterizedTest
    @ValueSource(strings = {"field", "local", "constant", "operator", "loops", "compound", "cases"})
    void countsFollowTheirArms(String method) {
        assertThat(counts("merged.prof", method)).isEqualTo(counts("days/2026-03-03.prof", method));
        assertThat(change(method).status()).isEqualTo(Status.SKEWED);
        assertThat(change(method).alignedDistance()).isLessThan(1e-9);
    }

    @Test
    void aPlainSumAddsTheArmsRightlyToo() {
        pgo.run("merge", "days/2026-03-01.prof", "days/2026-03-03.prof", "-o", "sum.prof")
                .succeeded();

        for (String method : List.of("field", "local", "constant", "operator")) {
            assertThat(counts("sum.prof", method))
                    .isEqualTo(counts("days/2026-03-01.prof", method).scaled(2));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"newLocal", "newValue"})
    void otherSlotsAndConstantsAreNoSwap(String method) {
        assertThat(counts("merged.prof", method)).isEqualTo(counts("days/2026-03-03.prof", method));
        assertThat(change(method).status()).isEqualTo(Status.MATCHED);
    }

    @Test
    void parametersNameOneOverload() {
        String pattern = "Cart.total(List)";
        List<String> found = pgo.run("show", "merged.prof", "--method", pattern, "--per", pattern, "--format", "json")
                .succeeded()
                .json()
                .get("methods")
                .findValuesAsText("schema");

        assertThat(found).hasSize(1);
        assertThat(pgo.run("show", "merged.prof", "--per", "Cart.total(Set)").err())
                .contains("'Cart.total(Set)': no method matches");
    }

    @Test
    void aBisectOfFoldersAddsTheArmsRightlyToo() {
        pgo.shell("mkdir two && cp days/2026-03-0[13].prof two").succeeded();
        // The command passes both ends, and the last that it is given is the folder's sum.
        pgo.run("bisect", "days/2026-03-03.prof", "two", "--", "cp", "{}", "mix.prof")
                .exited(2);
        for (String method : List.of("field", "local", "constant", "operator")) {
            assertThat(counts("mix.prof", method))
                    .isEqualTo(counts("days/2026-03-01.prof", method).scaled(2));
        }
    }
}
