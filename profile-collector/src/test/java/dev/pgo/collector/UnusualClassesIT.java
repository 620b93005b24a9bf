package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.ALLOCATION;
import static dev.pgo.format.model.SiteKind.RECEIVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Loaders;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Skipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Class files that javac does not write, each in a loader that delegates only {@code java.*} and is then discarded. */
class UnusualClassesIT implements Opcodes {
    @TempDir
    Path folder;

    private final List<Path> files = new ArrayList<>();

    @Test
    void aMethodThatWouldPass64KiBIsSkippedAlone() throws Exception {
        plugin("Large", V17, run -> calls(run, 13_000));

        Run run = load("");

        assertThat(run.profile().skipped()).extracting(Skipped::name).containsExactly("Large.run()V");
        assertThat(run.all("Large.run")).isEmpty();
        assertThat(run.entries("Large.<init>")).isEqualTo(1);
    }

    @Test
    void jumpsThatProbesStretchPast32KiBStillLand() throws Exception {
        plugin("Far", V17, run -> {
            Label end = new Label();
            run.visitInsn(ICONST_1);
            run.visitJumpInsn(IFEQ, end);
            calls(run, 3000);
            run.visitLabel(end);
        });

        assertThat(load("").blocks("Far.run")).containsExactly(1L, 1L, 1L);
    }

    @Test
    void crossingTheCompilersSizeLimitIsRecordedUnlessTheLimitIsLifted() throws Exception {
        plugin("Huge", V17, run -> calls(run, 1500));

        assertThat(load("").profile().header().notes())
                .singleElement()
                .asString()
                .contains("Huge.run()V", "-XX:-DontCompileHugeMethods");
        Run lifted = new Host(folder).flags("-XX:-DontCompileHugeMethods").collect("", Loaders.class, files.toArray());
        assertThat(lifted.profile().header().notes()).isEmpty();
    }

    @Test
    void everyClassVersionIsCountedAndSoAreSubroutines() throws Exception {
        for (int version = 45; version <= V17; version++) {
            boolean subroutines = version <= V1_6;
            plugin("V" + version, version == 45 ? V1_1 : version, run -> {
                Label routine = new Label();
                if (subroutines) {
                    run.visitJumpInsn(JSR, routine);
                    run.visitJumpInsn(JSR, routine);
                    run.visitInsn(RETURN);
                    run.visitLabel(routine);
                    run.visitVarInsn(ASTORE, 1);
                }
                run.visitTypeInsn(NEW, "java/lang/Object");
                run.visitInsn(POP);
                calls(run, 1);
                if (subroutines) {
                    run.visitVarInsn(RET, 1);
                }
            });
        }

        Run run = load("memory");

        for (int version = 45; version <= V17; version++) {
            String method = "V" + version + ".run";
            assertThat(run.blocks(method)).isEqualTo(version <= V1_6 ? List.of(1L, 1L, 1L, 2L, 0L) : List.of(1L));
            assertThat(run.values(method, ALLOCATION)).isEqualTo(Map.of("java.lang.Object", version <= V1_6 ? 2L : 1L));
        }
    }

    @Test
    void aWideValueInTheLastParametersSlot() throws Exception {
        plugin("Wide", V17, run -> {
            Label join = new Label();
            run.visitInsn(LCONST_1);
            run.visitVarInsn(LSTORE, 0);
            run.visitLdcInsn("");
            run.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "hashCode", "()I", false);
            run.visitJumpInsn(IFEQ, join);
            run.visitInsn(NOP);
            run.visitLabel(join);
            run.visitVarInsn(LLOAD, 0);
            run.visitInsn(POP2);
        });

        assertThat(load("").blocks("Wide.run")).containsExactly(1L, 0L, 1L);
    }

    @Test
    void aClassFileNewerThanAsmIsSkippedQuietly() throws Exception {
        plugin("Future", 120, run -> {});

        Run run = new Host(folder).collect("", Loaders.class, files.toArray());

        assertThat(run.err()).isEmpty();
        assertThat(run.profile().skipped())
                .extracting(Skipped::reason)
                .singleElement()
                .asString()
                .contains("newer");
    }

    @Test
    void definitionsOfOneNameAddUpIfTheirSchemasAreEqual() throws Exception {
        plugin("Same", V17, run -> calls(run, 1));
        plugin("Same", V17, run -> calls(run, 1));
        plugin("Same", V1_8, run -> {
            run.visitInsn(NOP);
            calls(run, 1);
        });
        plugin("Same", V17, run -> calls(run, 2));

        Run run = load("");

        assertThat(run.all("Same.run")).extracting(Counts::entries).containsExactlyInAnyOrder(3L, 1L);
        assertThat(run.values("Loaders.call", RECEIVER)).isEqualTo(Map.of("Same", 4L));
    }

    @Test
    void typesBeyondASitesLimitGoToOtherAndNoneIsPinned() throws Exception {
        for (int i = 0; i < 1100; i++) {
            plugin("P" + i, V17, run -> {});
        }

        Histogram site = load("").counts("Loaders.call").site(0);

        assertThat(site.values()).hasSize(1024).allMatch(value -> value.count() == 1);
        assertThat(site.other()).isEqualTo(76);
    }

    private Run load(String options) throws Exception {
        Run run = new Host(folder).collect(options, Loaders.class, files.toArray());
        assertThat(run.out() + run.err()).isEqualToIgnoringNewLines("0 pinned");
        return run;
    }

    /** Writes calls of five bytes each, which have receiver sites. */
    private static void calls(MethodVisitor code, int count) {
        for (int i = 0; i < count; i++) {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "hashCode", "()I", false);
            code.visitInsn(POP);
        }
    }

    private void plugin(String name, int version, Consumer<MethodVisitor> body) throws IOException {
        boolean frames = (version & 0xffff) > V1_6;
        ClassWriter writer = new ClassWriter(frames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
        writer.visit(version, ACC_PUBLIC, name, null, "java/lang/Object", new String[] {"java/lang/Runnable"});
        MethodVisitor init = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        init.visitVarInsn(ALOAD, 0);
        init.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        init.visitInsn(RETURN);
        init.visitMaxs(0, 0);
        MethodVisitor run = writer.visitMethod(ACC_PUBLIC, "run", "()V", null, null);
        body.accept(run);
        run.visitInsn(RETURN);
        run.visitMaxs(0, 0);
        Path file = Path.of(files.size() + ".bin");
        Files.write(folder.resolve(file), writer.toByteArray());
        files.add(file);
    }
}
