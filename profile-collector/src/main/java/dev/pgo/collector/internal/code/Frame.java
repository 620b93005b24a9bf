package dev.pgo.collector.internal.code;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A stack map frame in full, in ASM's notation: a long or double is one element. Equal locals share one array. */
public final class Frame {
    static final Object[] NONE = {};

    public final Object[] locals;
    public final Object[] stack;

    Frame(Object[] locals, Object[] stack) {
        this.locals = locals;
        this.stack = stack;
    }

    /** Returns the frame that a method starts with. */
    static Frame onEntry(String owner, int access, String name, String descriptor) {
        List<Object> locals = new ArrayList<>();
        if ((access & Opcodes.ACC_STATIC) == 0) {
            locals.add(name.equals("<init>") ? Opcodes.UNINITIALIZED_THIS : owner);
        }
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            locals.add(
                    switch (parameter.getSort()) {
                        case Type.OBJECT, Type.ARRAY -> parameter.getInternalName();
                        case Type.LONG -> Opcodes.LONG;
                        case Type.DOUBLE -> Opcodes.DOUBLE;
                        case Type.FLOAT -> Opcodes.FLOAT;
                        default -> Opcodes.INTEGER;
                    });
        }
        return new Frame(locals.toArray(), NONE);
    }

    /** Returns how many variable slots an element takes. */
    public static int width(Object type) {
        return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
    }

    /** Returns the frame that a compressed one after this stands for. */
    Frame next(int kind, int localCount, Object[] newLocals, int stackCount, Object[] newStack) {
        Object[] nextLocals = locals;
        if (kind == Opcodes.F_FULL) {
            nextLocals = join(NONE, 0, newLocals, localCount);
        } else if (kind == Opcodes.F_APPEND) {
            nextLocals = join(locals, locals.length, newLocals, localCount);
        } else if (kind == Opcodes.F_CHOP) {
            nextLocals = join(locals, locals.length - localCount, NONE, 0);
        }
        return new Frame(nextLocals, stackCount == 0 ? NONE : join(NONE, 0, newStack, stackCount));
    }

    private static Object[] join(Object[] first, int firstCount, Object[] second, int secondCount) {
        Object[] both = new Object[firstCount + secondCount];
        System.arraycopy(first, 0, both, 0, firstCount);
        System.arraycopy(second, 0, both, firstCount, secondCount);
        return both;
    }
}
