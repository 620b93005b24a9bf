package dev.pgo.collector.reference;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * The plainest counter that could be right, sharing no code with the agent. Its probes have no branches, so a method
 * keeps its blocks and the agent can count the very same execution.
 */
public final class ReferenceAgent implements Opcodes {
    private static final String TALLIES = Type.getInternalName(Tallies.class);

    private ReferenceAgent() {}

    /** Counts the classes whose names match a regular expression into {@code reference.txt}. */
    public static void premain(String classes, Instrumentation jvm) {
        jvm.addTransformer(new ClassFileTransformer() {
            @Override
            public byte[] transform(
                    ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] file) {
                return loader != null && name != null && name.replace('/', '.').matches(classes)
                        ? instrument(file)
                        : null;
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Tallies.write(Path.of("reference.txt"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    private static byte[] instrument(byte[] file) {
        ClassNode type = new ClassNode();
        new ClassReader(file).accept(type, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0) {
                instrument(type.name.replace('/', '.') + "." + method.name + method.desc, method);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void instrument(String name, MethodNode method) {
        int previous = method.maxLocals;
        Set<LabelNode> targets = new HashSet<>();
        method.tryCatchBlocks.forEach(range -> targets.add(range.handler));
        method.instructions.forEach(node -> targets.addAll(targetsOf(node)));
        int block = -1;
        int call = 0;
        boolean starts = true;
        AbstractInsnNode last = null;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            starts |= node instanceof LabelNode label && targets.contains(label);
            if (node instanceof FrameNode frame) {
                addLocal(frame, previous);
            }
            if (node.getOpcode() < 0) {
                continue;
            }
            MethodNode probe = new MethodNode();
            if (starts) {
                if (last != null && !endsBlock(last)) {
                    method.instructions.insert(last, store(new MethodNode(), block, previous).instructions);
                }
                probe.visitLdcInsn(name);
                probe.visitVarInsn(ILOAD, previous);
                probe.visitIntInsn(SIPUSH, ++block);
                probe.visitMethodInsn(INVOKESTATIC, TALLIES, "block", "(Ljava/lang/String;II)V", false);
                store(probe, -1, previous);
            }
            if (node.getOpcode() == INVOKEVIRTUAL || node.getOpcode() == INVOKEINTERFACE) {
                countReceiver(probe, ((MethodInsnNode) node).desc, name, call, previous + 1);
            }
            call += node instanceof MethodInsnNode || node instanceof InvokeDynamicInsnNode ? 1 : 0;
            if (!targetsOf(node).isEmpty()) {
                store(probe, block, previous);
            }
            insertBefore(method, node, probe);
            starts = endsBlock(node);
            last = node;
        }
        MethodNode entry = new MethodNode();
        entry.visitLdcInsn(name);
        entry.visitMethodInsn(INVOKESTATIC, TALLIES, "entry", "(Ljava/lang/String;)V", false);
        method.instructions.insert(store(entry, -1, previous).instructions);
        method.maxStack += 3;
        method.maxLocals += 256;
    }

    /** Frames name an uninitialised object by the label at its {@code new}, so that label has to follow the probe. */
    private static void insertBefore(MethodNode method, AbstractInsnNode node, MethodNode probe) {
        if (node.getOpcode() == NEW && probe.instructions.size() > 0) {
            LabelNode moved = new LabelNode();
            for (AbstractInsnNode at = node.getPrevious(); at != null && at.getOpcode() < 0; at = at.getPrevious()) {
                Object old = at;
                for (AbstractInsnNode other : method.instructions) {
                    if (other instanceof FrameNode frame) {
                        frame.local.replaceAll(type -> type.equals(old) ? moved : type);
                        frame.stack.replaceAll(type -> type.equals(old) ? moved : type);
                    }
                }
            }
            probe.instructions.add(moved);
        }
        method.instructions.insertBefore(node, probe.instructions);
    }

    private static void countReceiver(MethodNode probe, String descriptor, String name, int call, int scratch) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        for (int i = arguments.length - 1; i >= 0; i--) {
            probe.visitVarInsn(arguments[i].getOpcode(ISTORE), scratch + 2 * i);
        }
        probe.visitInsn(DUP);
        probe.visitLdcInsn(name);
        probe.visitIntInsn(SIPUSH, call);
        probe.visitMethodInsn(INVOKESTATIC, TALLIES, "receiver", "(Ljava/lang/Object;Ljava/lang/String;I)V", false);
        for (int i = 0; i < arguments.length; i++) {
            probe.visitVarInsn(arguments[i].getOpcode(ILOAD), scratch + 2 * i);
        }
    }

    private static MethodNode store(MethodNode code, int value, int local) {
        code.visitIntInsn(SIPUSH, value);
        code.visitVarInsn(ISTORE, local);
        return code;
    }

    private static void addLocal(FrameNode frame, int slot) {
        int used = frame.local.stream()
                .mapToInt(type -> LONG.equals(type) || DOUBLE.equals(type) ? 2 : 1)
                .sum();
        for (; used < slot; used++) {
            frame.local.add(TOP);
        }
        frame.local.add(INTEGER);
    }

    private static boolean endsBlock(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        return !targetsOf(node).isEmpty()
                || opcode == ATHROW
                || opcode == RET
                || (opcode >= IRETURN && opcode <= RETURN);
    }

    private static List<LabelNode> targetsOf(AbstractInsnNode node) {
        List<LabelNode> targets = new ArrayList<>();
        if (node instanceof JumpInsnNode jump) {
            targets.add(jump.label);
        } else if (node instanceof TableSwitchInsnNode table) {
            targets.add(table.dflt);
            targets.addAll(table.labels);
        } else if (node instanceof LookupSwitchInsnNode lookup) {
            targets.add(lookup.dflt);
            targets.addAll(lookup.labels);
        }
        return targets;
    }
}
