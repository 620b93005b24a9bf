package dev.pgo.collector.internal.code;

import dev.pgo.collector.internal.code.Instruction.Form;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.TypePath;

/**
 * Records a method's code, and passes its annotations and parameters straight on. Type annotations inside the code are
 * dropped; the JVM does not keep them either.
 */
public abstract class MethodCode extends MethodVisitor {
    /** An entry of the exception table; a null type catches everything. */
    public record TryCatch(
            Label start, Label end, Label handler, @Nullable String type) {}

    /** An entry of the table of local variables. */
    public record Variable(
            String name, String descriptor, @Nullable String signature, Label start, Label end, int slot) {}

    /** An entry of the table of line numbers. */
    public record Line(int line, Label start) {}

    public final ClassOutline owner;
    public final int access;
    public final String name;
    public final String descriptor;
    public final Frame entryFrame;
    public final List<TryCatch> tryCatches = new ArrayList<>();
    public final List<Variable> variables = new ArrayList<>();
    public final List<Line> lines = new ArrayList<>();
    public Instruction[] instructions = {};
    public int maxStack;
    public int maxLocals;

    /** The bytes of the original code. */
    public int size;

    /** The label after the last instruction, if anything refers to that place. */
    public @Nullable Label endLabel;

    private final OffsetReader reader;
    private final List<Instruction> recorded = new ArrayList<>();
    private final List<String> annotations = new ArrayList<>(0);
    private Frame lastFrame;
    private boolean framePending;
    private int line;

    protected MethodCode(
            OffsetReader reader, ClassOutline owner, int access, String name, String descriptor, MethodVisitor out) {
        super(Opcodes.ASM9, out);
        this.reader = reader;
        reader.takeCodeLength();
        this.owner = owner;
        this.access = access;
        this.name = name;
        this.descriptor = descriptor;
        this.entryFrame = Frame.onEntry(owner.name, access, name, descriptor);
        this.lastFrame = entryFrame;
    }

    /** Called once the code is complete, to write it. */
    protected abstract void recorded(MethodVisitor out);

    /** Returns the index of the instruction that a label stands before, or the length of the code. */
    public int indexOf(Label label) {
        Instruction instruction = Instruction.at(label);
        return instruction == null ? instructions.length : instruction.index;
    }

    /** Returns whether the method has an annotation whose descriptor ends so. */
    public boolean isAnnotated(String ending) {
        for (int i = 0; i < annotations.size(); i++) {
            if (annotations.get(i).endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private Instruction add(Form form, int opcode) {
        Instruction instruction = new Instruction(form, opcode, reader.offset());
        instruction.index = recorded.size();
        instruction.line = line;
        if (endLabel != null) {
            instruction.label = endLabel;
            endLabel.info = instruction;
            endLabel = null;
        }
        if (framePending) {
            instruction.frame = lastFrame;
            framePending = false;
        }
        recorded.add(instruction);
        return instruction;
    }

    private Instruction addMember(Form form, int opcode, String memberOwner, String member, String type) {
        Instruction instruction = add(form, opcode);
        instruction.owner = memberOwner;
        instruction.name = member;
        instruction.descriptor = type;
        return instruction;
    }

    private void addSwitch(Form form, int opcode, int[] keys, Label otherwise, Label[] cases) {
        Instruction instruction = add(form, opcode);
        instruction.numbers = keys;
        instruction.targets = new Label[cases.length + 1];
        instruction.targets[0] = otherwise;
        System.arraycopy(cases, 0, instruction.targets, 1, cases.length);
    }

    @Override
    public AnnotationVisitor visitAnnotation(String type, boolean visible) {
        annotations.add(type);
        return super.visitAnnotation(type, visible);
    }

    @Override
    public void visitLabel(Label label) {
        endLabel = label;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
        line = number;
        lines.add(new Line(number, start));
    }

    @Override
    public void visitFrame(int kind, int localCount, Object[] locals, int stackCount, Object[] stack) {
        if (owner.hasFrames() && kind != Opcodes.F_NEW) {
            lastFrame = lastFrame.next(kind, localCount, locals, stackCount, stack);
            framePending = true;
        }
    }

    @Override
    public void visitInsn(int opcode) {
        add(Form.PLAIN, opcode);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        add(Form.NUMBER, opcode).operand = operand;
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        add(Form.VARIABLE, opcode).operand = slot;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        add(Form.TYPE, opcode).owner = type;
    }

    @Override
    public void visitFieldInsn(int opcode, String fieldOwner, String field, String type) {
        addMember(Form.FIELD, opcode, fieldOwner, field, type);
    }

    @Override
    public void visitMethodInsn(int opcode, String methodOwner, String method, String type, boolean isInterface) {
        addMember(Form.METHOD, opcode, methodOwner, method, type).operand = isInterface ? 1 : 0;
    }

    @Override
    public void visitInvokeDynamicInsn(String method, String type, Handle bootstrap, Object... arguments) {
        Instruction instruction = addMember(Form.DYNAMIC, Opcodes.INVOKEDYNAMIC, bootstrap.getOwner(), method, type);
        instruction.bootstrap = bootstrap;
        instruction.constants = arguments;
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        add(Form.JUMP, opcode).targets = new Label[] {target};
    }

    @Override
    public void visitLdcInsn(Object value) {
        add(Form.CONSTANT, Opcodes.LDC).constants = new Object[] {value};
    }

    @Override
    public void visitIincInsn(int slot, int amount) {
        Instruction instruction = add(Form.INCREMENT, Opcodes.IINC);
        instruction.operand = slot;
        instruction.numbers = new int[] {amount};
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
        addSwitch(Form.TABLE, Opcodes.TABLESWITCH, new int[] {min, max}, otherwise, cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
        addSwitch(Form.LOOKUP, Opcodes.LOOKUPSWITCH, keys, otherwise, cases);
    }

    @Override
    public void visitMultiANewArrayInsn(String type, int dimensions) {
        addMember(Form.ARRAYS, Opcodes.MULTIANEWARRAY, type, "", "").operand = dimensions;
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        tryCatches.add(new TryCatch(start, end, handler, type));
    }

    @Override
    public void visitLocalVariable(
            String variable, String type, @Nullable String signature, Label start, Label end, int slot) {
        variables.add(new Variable(variable, type, signature, start, end, slot));
    }

    @Override
    public @Nullable AnnotationVisitor visitInsnAnnotation(int ref, TypePath path, String type, boolean visible) {
        return null;
    }

    @Override
    public @Nullable AnnotationVisitor visitTryCatchAnnotation(int ref, TypePath path, String type, boolean visible) {
        return null;
    }

    @Override
    public @Nullable AnnotationVisitor visitLocalVariableAnnotation(
            int ref, TypePath path, Label[] starts, Label[] ends, int[] slots, String type, boolean visible) {
        return null;
    }

    @Override
    public void visitMaxs(int stack, int locals) {
        maxStack = stack;
        maxLocals = locals;
        size = reader.takeCodeLength();
        instructions = recorded.toArray(new Instruction[0]);
        recorded(mv);
    }
}
