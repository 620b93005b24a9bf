package dev.pgo.diff.internal.align;

import dev.pgo.format.internal.name.NameOutline;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;

/** Hashes of what each block of a method does, from strict to lenient. */
public final class BlockKeys {
    private final long[] exact;
    private final long[] operations;
    private final long[] outline;
    private final long[] callNames;

    public BlockKeys(MethodShape shape) {
        int size = shape.blocks().size();
        exact = new long[size];
        operations = new long[size];
        outline = new long[size];
        callNames = new long[size];
        for (Call call : shape.calls()) {
            callNames[call.block()] = mix(callNames[call.block()], nameKey(call));
        }
        for (int i = 0; i < size; i++) {
            Block block = shape.blocks().get(i);
            long kind = mix(block.exit().name().hashCode(), block.handler() ? 1 : 0);
            operations[i] = mix(kind, block.fingerprint());
            exact[i] = mix(operations[i], block.constants());
            outline[i] = mix(mix(kind, length(block)), mix(callNames[i], block.constants()));
        }
    }

    /** Returns the hash of a block's operations, names and constants. */
    public long exact(int block) {
        return exact[block];
    }

    /** Returns a hash that survives a change of constants. */
    public long operations(int block) {
        return operations[block];
    }

    /** Returns a hash that survives the renaming of classes and fields: length, constants and the names called. */
    public long outline(int block) {
        return outline[block];
    }

    /** Returns the hash of the names called, or 0 for a block without calls. */
    long callNames(int block) {
        return callNames[block];
    }

    /** Returns the hash of a call's target without its class, descriptor and serial number. */
    public static long nameKey(Call call) {
        return NameOutline.of(call.target()).name().hashCode();
    }

    /** Returns the bytes of code in a block, counting its last instruction as one. */
    public static long length(Block block) {
        return (long) block.lastOffset() - block.offset() + 1;
    }

    /** Adds a value to a hash. The order matters. */
    public static long mix(long hash, long value) {
        long mixed = (Long.rotateLeft(hash, 27) + value + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 31);
    }
}
