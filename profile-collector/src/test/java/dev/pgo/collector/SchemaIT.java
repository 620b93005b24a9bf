package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodShape;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What changes a method's schema, and what must not. */
class SchemaIT {
    private static final String BODY =
            "Runnable r = () -> {}; if (a.length > 1) System.out.println(\"many\"); else System.out.println(new Object() {});";

    @TempDir
    Path folder;

    @Test
    void onlyControlFlowAndCallsMakeTheSchema() throws Exception {
        MethodShape original = shape("", BODY);
        String manyConstants = IntStream.range(0, 300)
                        .mapToObj(i -> "\"c" + i + "\"")
                        .collect(Collectors.joining(
                                ",", "static Object[] f() { return new Object[] {", ", new Object() {},"))
                + " (Runnable) () -> {}}; }\n\n";

        MethodShape moved = shape(manyConstants, BODY.replace("> 1", "> 1000").replace("many", "lots"), "-g");

        assertThat(moved.schema()).isEqualTo(original.schema());
        assertThat(moved.calls()).isNotEqualTo(original.calls());
        assertThat(moved.blocks())
                .extracting(Block::fingerprint)
                .isEqualTo(original.blocks().stream().map(Block::fingerprint).toList());
        assertThat(variables(shape(manyConstants, BODY))).isEqualTo(variables(original));
        assertThat(shape("", BODY.replace("println(\"", "print(\"")).schema()).isNotEqualTo(original.schema());
        assertThat(shape("", BODY.replace("else", "")).schema()).isNotEqualTo(original.schema());
    }

    /** The offsets are those that {@code javap -c} lists for this method. */
    @Test
    void blocksHaveTheOffsetsOfTheOriginalBytecode() throws Exception {
        MethodShape loop = shape("", "for (int i = 0; i < 3; i++) a = null;");

        assertThat(loop.blocks()).extracting(Block::offset).containsExactly(0, 2, 7, 15);
        assertThat(loop.blocks()).extracting(Block::instructions).containsExactly(2, 3, 4, 1);
        assertThat(loop.size()).isEqualTo(16);
    }

    @Test
    void armsKeepTheirVariablesWhenTheyChangePlaces() throws Exception {
        String[][] arms = {
            {"p++", "q++"}, {"f++", "g++"}, {"p = 1", "p = 2"}, {"p += q", "p -= q"}, {"s = \"a\"", "s = \"b\""}
        };
        StringBuilder source = new StringBuilder("static int f, g; static String s;");
        for (int i = 0; i < arms.length; i++) {
            String method = "static void %s%d(int k, int p, int q) { if (k %s 0) %s; else %s; }";
            source.append(method.formatted("before", i, ">", arms[i][0], arms[i][1]));
            source.append(method.formatted("after", i, "<=", arms[i][1], arms[i][0]));
        }
        String choice = "static void %s(int k) { switch (k) { case %d: f++; break; case %d: g++; } }";
        Run run = run(source + choice.formatted("up", 1, 2) + choice.formatted("down", 2, 1), "");

        assertThat(variables(run.counts("S.up").shape()).get(0))
                .isNotEqualTo(variables(run.counts("S.down").shape()).get(0));

        for (int i = 0; i < arms.length; i++) {
            List<Integer> before = variables(run.counts("S.before" + i).shape());
            assertThat(before.get(1)).isNotEqualTo(before.get(2));
            assertThat(variables(run.counts("S.after" + i).shape()))
                    .containsExactly(before.get(0), before.get(2), before.get(1), before.get(3));
        }
    }

    /** The sizes are those that {@code javap -c} implies: a last {@code goto} takes three bytes. */
    @Test
    void sizesAndSupertypesAreRecorded() throws Exception {
        Run run = run(
                "interface I {} static class A implements I, Cloneable { void spin() { while (true) {} } }",
                "new A();",
                "-g:none");

        assertThat(run.counts("S$A.spin").shape().size()).isEqualTo(3);
        assertThat(run.counts("S.main").shape().size()).isEqualTo(9);
        assertThat(run.profile().header().facts().table(Facts.SUPERTYPES))
                .containsEntry("S$A", "java.lang.Object S$I java.lang.Cloneable")
                .containsEntry("S$I", "java.lang.Object");
    }

    private static List<Integer> variables(MethodShape shape) {
        return shape.blocks().stream().map(Block::variables).toList();
    }

    private MethodShape shape(String before, String body, String... options) throws Exception {
        return run(before, body, options).counts("S.main").shape();
    }

    private Run run(String before, String body, String... options) throws Exception {
        String source = "public class S { " + before + "public static void main(String[] a) { " + body + " } }";
        Javac.compile(Jdk.CURRENT, folder, "S.java", source, options);
        return new Host(folder).collect("", "S");
    }
}
