package dev.pgo.format.model;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/** Blocks of which nothing is known but their number, made on demand. */
final class PlainBlocks extends AbstractList<Block> implements RandomAccess {
    private static final PlainBlocks[] SMALL = new PlainBlocks[128];

    static {
        for (int i = 0; i < SMALL.length; i++) {
            SMALL[i] = new PlainBlocks(i);
        }
    }

    private final int size;

    private PlainBlocks(int size) {
        this.size = size;
    }

    static PlainBlocks of(int size) {
        return size < SMALL.length ? SMALL[size] : new PlainBlocks(size);
    }

    @Override
    public Block get(int index) {
        return Block.at(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
