package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two versions of a program, compiled by the JDK under test, so that the numbers are those that javac really gives. */
class EditedProgramIT {
    private static final String PROGRAM = """
            import java.util.function.IntUnaryOperator;
            public class App {
                static long sum;
                static int viaLambda(IntUnaryOperator f, int x) { return f.applyAsInt(x); }
                static int viaClass(IntUnaryOperator f, int x) { return f.applyAsInt(x); }
                static int $digits(int x) { int n = 0; while (x > 0) { x /= 10; n++; } return n; }
                static void classify(int x) {
                    $guard
                    if (x % 10 < $tenths) {
                        sum += Math.abs(x);
                    } else {
                        sum -= Integer.bitCount(x);
                    }
                }
                public static void main(String[] args) {
                    $inserted
                    IntUnaryOperator triple = x -> x * 3;
                    IntUnaryOperator fivefold = x -> x * 5;
                    IntUnaryOperator halve = new IntUnaryOperator() { public int applyAsInt(int x) { return x / 2; } };
                    for (int i = 0; i < 10_000; i++) {
                        sum += viaLambda(triple, i) + viaClass(halve, i) + $digits(i);
                        classify(i);
                    }
                    sum += fivefold.applyAsInt(1);
                }
            }
            """;
    private static final String INSERTED = "IntUnaryOperator sevenfold = x -> x * 7; IntUnaryOperator third ="
            + " new IntUnaryOperator() { public int applyAsInt(int x) { return x / 3; } };";

    @TempDir
    static Path folder;

    private static JsonNode diff;

    @BeforeAll
    static void compareVersions() throws IOException {
        collect("a", Map.of("$digits", "digits", "$guard", "", "$tenths", "9", "$inserted", ""));
        collect(
                "b",
                Map.of(
                        "$digits",
                        "width",
                        "$guard",
                        "if (x < 0) throw new Error();",
                        "$tenths",
                        "1",
                        "$inserted",
                        INSERTED));
        diff = new Pgo(folder)
                .run("diff", "a.prof", "b.prof", "--format", "json")
                .succeeded()
                .json();
    }

    private static void collect(String version, Map<String, String> parts) throws IOException {
        String source = PROGRAM;
        for (Map.Entry<String, String> part : parts.entrySet()) {
            source = source.replace(part.getKey(), part.getValue());
        }
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve(version)).resolve("App.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                .isZero();
        new Pgo(folder)
                .run("collect", "-o", version + ".prof", "--", Pgo.JAVA, "-cp", version, "App")
                .succeeded();
    }

    @Test
    void followsWhatWasRenamedOrRenumbered() {
        Map<String, String> renamed = new HashMap<>();
        for (JsonNode change : diff.get("changes")) {
            if (change.get("status").asText().equals("renamed")) {
                renamed.put(
                        change.get("renamedFrom").asText(), change.get("name").asText());
            }
        }
        assertThat(renamed)
                .isEqualTo(Map.of(
                        "App.digits(I)I", "App.width(I)I",
                        "App.lambda$main$0(I)I", "App.lambda$main$1(I)I",
                        "App.lambda$main$1(I)I", "App.lambda$main$2(I)I",
                        "App$1.<init>()V", "App$2.<init>()V",
                        "App$1.applyAsInt(I)I", "App$2.applyAsInt(I)I"));
        assertThat(diff.at("/methods/onlyInA").asInt()).isZero();
    }

    @Test
    void findsTheOneRealFlipInsideEditedCode() {
        assertThat(diff.get("flips")).hasSize(1);
        JsonNode flip = diff.at("/flips/0");
        assertThat(flip.get("method").asText()).isEqualTo("App.classify(I)V");
        assertThat(flip.get("line").asInt()).isEqualTo(9);
        assertThat(flip.get("a").asText()).isEqualTo("90.0% to line 10");
        assertThat(flip.get("b").asText()).isEqualTo("90.0% to line 12");
    }
}
