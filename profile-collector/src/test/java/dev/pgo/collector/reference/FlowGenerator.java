package dev.pgo.collector.reference;

import java.util.Random;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes classes of random control flow that no compiler would write: jumps into loops, overlapping try ranges, handlers
 * that normal code falls into, monitors, and all of that on both sides of a constructor's {@code super(...)}.
 */
public final class FlowGenerator implements Opcodes {
    private static final String DICE = Type.getInternalName(Dice.class);
    private static final String[] CAUGHT = {null, "java/lang/ArithmeticException", "java/lang/RuntimeException"};

    private final Random random;
    private final MethodVisitor code;

    private FlowGenerator(Random random, MethodVisitor code) {
        this.random = random;
        this.code = code;
    }

    /** Returns the class {@code Generated<seed>}. Every third is too old to have stack map frames. */
    public static byte[] generate(int seed) {
        boolean old = seed % 3 == 0;
        ClassWriter writer = new ClassWriter(old ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES);
        writer.visit(old ? V1_5 : V17, ACC_PUBLIC, "Generated" + seed, null, DICE, null);
        Random random = new Random(seed * 7919L);
        FlowGenerator run =
                new FlowGenerator(random, writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null));
        run.body();
        run.end();
        FlowGenerator init = new FlowGenerator(random, writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null));
        init.body();
        init.code.visitVarInsn(ALOAD, 0);
        init.roll(6);
        init.code.visitMethodInsn(INVOKESPECIAL, DICE, "<init>", "(I)V", false);
        init.body();
        init.end();
        return writer.toByteArray();
    }

    private void end() {
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private void body() {
        int count = 2 + random.nextInt(12);
        Label[] blocks = Stream.generate(Label::new).limit(count + 1L).toArray(Label[]::new);
        Label[] bodies = Stream.generate(Label::new).limit(count).toArray(Label[]::new);
        Label[] handlers = Stream.generate(Label::new).limit(count).toArray(Label[]::new);
        boolean[] handles = new boolean[count];
        Runnable[] ranges = new Runnable[random.nextInt(4)];
        for (int i = 0; i < ranges.length; i++) {
            int start = random.nextInt(count);
            int end = start + 1 + random.nextInt(count - start);
            int handler = random.nextInt(count);
            String type = CAUGHT[random.nextInt(CAUGHT.length)];
            handles[handler] = true;
            ranges[i] = () -> code.visitTryCatchBlock(bodies[start], blocks[end], handlers[handler], type);
        }
        for (int i = 0; i < count; i++) {
            code.visitLabel(blocks[i]);
            if (handles[i]) {
                code.visitInsn(ACONST_NULL);
                code.visitTypeInsn(CHECKCAST, "java/lang/Throwable");
                code.visitLabel(handlers[i]);
                code.visitInsn(POP);
                leaveIfSpent(blocks[count]);
            }
            code.visitLabel(bodies[i]);
            code.visitInsn(NOP);
            for (int left = random.nextInt(4); left > 0; left--) {
                statement(true);
            }
            exit(blocks);
        }
        code.visitLabel(blocks[count]);
        // After the monitors' own handlers, which must match first.
        Stream.of(ranges).forEach(Runnable::run);
    }

    private void statement(boolean mayLock) {
        switch (random.nextInt(mayLock ? 5 : 4)) {
            case 0 -> {
                code.visitInsn(ICONST_1);
                roll(6);
                code.visitInsn(IDIV);
            }
            case 1 -> {
                code.visitMethodInsn(INVOKESTATIC, DICE, "any", "()Ljava/lang/Object;", false);
                code.visitInsn(ACONST_NULL);
                code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "equals", "(Ljava/lang/Object;)Z", false);
            }
            case 2 -> {
                code.visitTypeInsn(NEW, DICE);
                code.visitInsn(DUP);
                roll(8);
                code.visitMethodInsn(INVOKESPECIAL, DICE, "<init>", "(I)V", false);
            }
            case 3 -> code.visitInsn(ICONST_0);
            default -> locked();
        }
        code.visitInsn(POP);
    }

    private void locked() {
        Label start = new Label();
        Label end = new Label();
        Label handler = new Label();
        Label released = new Label();
        Label after = new Label();
        code.visitTryCatchBlock(start, end, handler, null);
        code.visitTryCatchBlock(handler, released, handler, null);
        code.visitLdcInsn("lock");
        code.visitInsn(DUP);
        code.visitVarInsn(ASTORE, 1);
        code.visitInsn(MONITORENTER);
        code.visitLabel(start);
        statement(false);
        roll(2);
        code.visitJumpInsn(IFEQ, start);
        code.visitVarInsn(ALOAD, 1);
        code.visitInsn(MONITOREXIT);
        code.visitLabel(end);
        code.visitJumpInsn(GOTO, after);
        code.visitLabel(handler);
        code.visitVarInsn(ALOAD, 1);
        code.visitInsn(MONITOREXIT);
        code.visitLabel(released);
        code.visitInsn(ATHROW);
        code.visitLabel(after);
        code.visitInsn(ICONST_0);
    }

    private void exit(Label[] blocks) {
        int kind = random.nextInt(10);
        if (kind < 2) {
            return;
        }
        leaveIfSpent(blocks[blocks.length - 1]);
        Label[] to = Stream.generate(() -> blocks[random.nextInt(blocks.length)])
                .limit(3)
                .toArray(Label[]::new);
        if (kind == 2) {
            code.visitJumpInsn(GOTO, to[0]);
        } else if (kind == 3) {
            code.visitInsn(ACONST_NULL);
            code.visitInsn(ATHROW);
        } else if (kind == 4) {
            roll(4);
            code.visitTableSwitchInsn(0, 2, to[0], to);
        } else if (kind == 5) {
            roll(4);
            code.visitLookupSwitchInsn(to[0], new int[] {1, 3}, new Label[] {to[1], to[2]});
        } else {
            roll(2);
            code.visitJumpInsn(IFEQ, to[0]);
        }
    }

    private void leaveIfSpent(Label end) {
        code.visitFieldInsn(GETSTATIC, DICE, "fuel", "I");
        code.visitInsn(ICONST_1);
        code.visitInsn(ISUB);
        code.visitInsn(DUP);
        code.visitFieldInsn(PUTSTATIC, DICE, "fuel", "I");
        code.visitJumpInsn(IFLE, end);
    }

    private void roll(int sides) {
        code.visitIntInsn(BIPUSH, sides);
        code.visitMethodInsn(INVOKESTATIC, DICE, "roll", "(I)I", false);
    }
}
