package dev.pgo.collector.internal.code;

import org.objectweb.asm.ClassReader;

/** A class reader that knows the original offset of the instruction being visited. */
public final class OffsetReader extends ClassReader {
    private static final int UTF8 = 1;

    private int offset;

    /** Throws {@link IllegalArgumentException} if the class file is newer than ASM. */
    public OffsetReader(byte[] classFile) {
        super(classFile);
    }

    /** Returns whether the constant pool has this ASCII text. */
    public boolean holds(String text) {
        for (int i = 1; i < getItemCount(); i++) {
            int at = getItem(i);
            if (at > 0 && readByte(at - 1) == UTF8 && readUnsignedShort(at) == text.length()) {
                int same = 0;
                while (same < text.length() && readByte(at + 2 + same) == text.charAt(same)) {
                    same++;
                }
                if (same == text.length()) {
                    return true;
                }
            }
        }
        return false;
    }

    int offset() {
        return offset;
    }

    @Override
    protected void readBytecodeInstructionOffset(int bytecodeOffset) {
        offset = bytecodeOffset;
    }
}
