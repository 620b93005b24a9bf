package dev.pgo.collector.internal.code;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;

/** A class reader that knows the original offset of the instruction being visited. */
public final class OffsetReader extends ClassReader {
    private static final int UTF8 = 1;

    private int offset;
    private int codeLength;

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

    /** Returns the bytes of the code just visited. Without labels, that can only end in a return or throw. */
    int takeCodeLength() {
        int length = Math.max(codeLength, offset + 1);
        codeLength = 0;
        return length;
    }

    /** ASM keeps a place for a label at each offset of the code, and one at its end. */
    @Override
    protected Label readLabel(int bytecodeOffset, Label[] labels) {
        codeLength = labels.length - 1;
        return super.readLabel(bytecodeOffset, labels);
    }

    @Override
    protected void readBytecodeInstructionOffset(int bytecodeOffset) {
        offset = bytecodeOffset;
    }
}
