package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodShape;
import java.nio.file.Path;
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
        assertThat(shape("", BODY.replace("println(\"", "print(\"")).schema()).isNotEqualTo(original.schema());
        assertThat(shape("", BODY.replace("else", "")).schema()).isNotEqualTo(original.schema());
    }

    /** The offsets are those that {@code javap -c} lists for this method. */
    @Test
    void blocksHaveTheOffsetsOfTheOriginalBytecode() throws Exception {
        assertThat(shape("", "for (int i = 0; i < 3; i++) a = null;").blocks())
                .extracting(Block::offset)
                .containsExactly(0, 2, 7, 15);
    }

    private MethodShape shape(String before, String body, String... options) throws Exception {
        String source = "public class S { " + before + "public static void main(String[] a) { " + body + " } }";
        Javac.compile(Jdk.CURRENT, folder, "S.java", source, options);
        return new Host(folder).collect("", "S").counts("S.main").shape();
    }
}
