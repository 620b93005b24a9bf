package dev.pgo.format.model;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32C;

/** The format's rule for where a chunk ends. */
final class ChunkCutter {
    private static final int BOUNDARY_MASK = 127;
    private static final int FULL = 1 << 16;

    private final CRC32C hash = new CRC32C();
    private long weight;

    /** Returns whether chunks end just where the rule says. */
    static boolean agreesWith(List<Chunk> chunks) {
        ChunkCutter cutter = new ChunkCutter();
        for (int i = 0; i < chunks.size(); i++) {
            List<MethodShape> shapes = chunks.get(i).shapes();
            int cut = cutter.firstCut(shapes);
            boolean ranOut = cut == shapes.size() && i == chunks.size() - 1;
            if (shapes.isEmpty() || (cut != shapes.size() - 1 && !ranOut)) {
                return false;
            }
        }
        return true;
    }

    /** Takes the next method, and returns whether it is the last of its chunk. */
    boolean cutsAfter(MethodShape shape) {
        byte[] name = shape.name().getBytes(StandardCharsets.UTF_8);
        hash.reset();
        hash.update(name, 0, name.length);
        weight += 1L
                + name.length
                + shape.valueCount()
                + shape.calls().size()
                + shape.sites().size()
                + (shape.code() == null
                        ? 0
                        : shape.graph().valueCount() + shape.graph().calls().size());
        boolean cut = (hash.getValue() & BOUNDARY_MASK) == 0 || weight >= FULL;
        weight = cut ? 0 : weight;
        return cut;
    }

    private int firstCut(List<MethodShape> shapes) {
        int index = 0;
        while (index < shapes.size() && !cutsAfter(shapes.get(index))) {
            index++;
        }
        return index;
    }
}
