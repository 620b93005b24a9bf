package dev.pgo.benchmarks.alignment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Edits one method's code at random without changing what it does. */
final class CodeEdits implements Opcodes {
    private static final String HOOKS = Type.getInternalName(Hooks.class);

    private final MethodNode method;
    private final InsnList code;
    private final Random random;

    CodeEdits(MethodNode method, Random random) {
        this.method = method;
        code = method.instructions;
        this.random = random;
    }

    /** Makes one to four edits, each at the start of a source line or at a branch. */
    void apply() {
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            List<LineNumberNode> lines = new ArrayList<>();
            List<JumpInsnNode> branches = new ArrayList<>();
            for (AbstractInsnNode node : code) {
                if (node instanceof LineNumberNode line) {
                    lines.add(line);
                } else if (isBranch(node)) {
                    branches.add((JumpInsnNode) node);
                }
            }
            if (lines.isEmpty()) {
                return;
            }
            LineNumberNode line = lines.get(random.nextInt(lines.size()));
            int kind = random.nextInt(branches.isEmpty() ? 4 : 7);
            switch (kind) {
                case 0 -> insert(line, lines, log());
                case 1 -> insert(line, lines, guarded(log()));
                case 2 -> insert(line, lines, guarded(failure()));
                case 3 -> insert(line, lines, loop());
                case 4 -> swapArms(branches.get(random.nextInt(branches.size())));
                default -> copyCondition(lines);
            }
        }
    }

    /** Inserts a statement before a line, and moves the lines from there on down, as an editor would. */
    private void insert(LineNumberNode at, List<LineNumberNode> lines, InsnList statement) {
        int number = at.line;
        int added = 1 + random.nextInt(3);
        for (LineNumberNode line : lines) {
            line.line += line != at && line.line >= number ? added : 0;
        }
        LabelNode resume = new LabelNode();
        statement.add(resume);
        statement.add(new LineNumberNode(number + added, resume));
        code.insert(at, statement);
    }

    private static InsnList log() {
        return list(new MethodInsnNode(INVOKESTATIC, HOOKS, "log", "()V"));
    }

    private static InsnList failure() {
        String type = "java/lang/IllegalStateException";
        return list(
                new TypeInsnNode(NEW, type),
                new InsnNode(DUP),
                new MethodInsnNode(INVOKESPECIAL, type, "<init>", "()V"),
                new InsnNode(ATHROW));
    }

    private static InsnList guarded(InsnList body) {
        LabelNode end = new LabelNode();
        InsnList statement =
                list(new MethodInsnNode(INVOKESTATIC, HOOKS, "isDebugging", "()Z"), new JumpInsnNode(IFEQ, end));
        statement.add(body);
        statement.add(end);
        return statement;
    }

    /** {@code for (int i = 0; i < 1; i++) log();} */
    private InsnList loop() {
        int counter = method.maxLocals++;
        LabelNode test = new LabelNode();
        LabelNode end = new LabelNode();
        InsnList statement = list(
                new InsnNode(ICONST_0),
                new VarInsnNode(ISTORE, counter),
                test,
                new VarInsnNode(ILOAD, counter),
                new InsnNode(ICONST_1),
                new JumpInsnNode(IF_ICMPGE, end));
        statement.add(log());
        statement.add(list(new IincInsnNode(counter, 1), new JumpInsnNode(GOTO, test), end));
        return statement;
    }

    /** Inserts an {@code if} on one of the method's own conditions just before it: a block with the same fingerprint. */
    private void copyCondition(List<LineNumberNode> lines) {
        List<LineNumberNode> shuffled = new ArrayList<>(lines);
        Collections.shuffle(shuffled, random);
        for (LineNumberNode line : shuffled) {
            InsnList copy = new InsnList();
            int depth = 0;
            AbstractInsnNode node = line.getNext();
            for (; node != null && (node instanceof LabelNode || pushes(node, depth) >= 0); node = node.getNext()) {
                if (!(node instanceof LabelNode)) {
                    depth += pushes(node, depth);
                    copy.add(node.clone(Map.of()));
                }
            }
            if (node != null
                    && isBranch(node)
                    && depth == (node.getOpcode() >= IF_ICMPEQ && node.getOpcode() <= IF_ACMPNE ? 2 : 1)) {
                LabelNode end = new LabelNode();
                copy.add(new JumpInsnNode(node.getOpcode(), end));
                copy.add(log());
                copy.add(end);
                insert(line, lines, copy);
                return;
            }
        }
    }

    /** Returns how many values a read without side effects adds to the stack, or -1 for any other instruction. */
    private static int pushes(AbstractInsnNode node, int depth) {
        int opcode = node.getOpcode();
        if (opcode == ILOAD || opcode == ALOAD || opcode == BIPUSH || (opcode >= ICONST_M1 && opcode <= ICONST_5)) {
            return 1;
        }
        return depth > 0 && (opcode == GETFIELD || opcode == ARRAYLENGTH || opcode == INSTANCEOF) ? 0 : -1;
    }

    /** Inverts a forward branch and moves the code that it skipped to the end of the method. */
    private void swapArms(JumpInsnNode branch) {
        if (!method.tryCatchBlocks.isEmpty()
                || method.name.equals("<init>")
                || code.indexOf(branch.label) < code.indexOf(branch)) {
            return;
        }
        AbstractInsnNode last = branch.label;
        while (last.getOpcode() < 0) {
            last = last.getPrevious();
        }
        LabelNode moved = new LabelNode();
        InsnList arm = list(moved);
        for (int count = code.indexOf(last) - code.indexOf(branch); count > 0; count--) {
            AbstractInsnNode node = branch.getNext();
            code.remove(node);
            arm.add(node);
        }
        int lastOpcode = last.getOpcode();
        if (lastOpcode != GOTO && lastOpcode != ATHROW && (lastOpcode < TABLESWITCH || lastOpcode > RETURN)) {
            arm.add(new JumpInsnNode(GOTO, branch.label));
        }
        code.add(arm);
        int opcode = branch.getOpcode();
        branch.setOpcode(opcode >= IFNULL ? opcode ^ 1 : ((opcode + 1) ^ 1) - 1);
        branch.label = moved;
    }

    private static boolean isBranch(AbstractInsnNode node) {
        return node instanceof JumpInsnNode && node.getOpcode() != GOTO && node.getOpcode() != JSR;
    }

    private static InsnList list(AbstractInsnNode... nodes) {
        InsnList list = new InsnList();
        Arrays.stream(nodes).forEach(list::add);
        return list;
    }
}
