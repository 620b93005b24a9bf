package dev.pgo.diff.internal.score;

/** The indices of the positive numbers of an array, largest first: a heapsort that goes only as far as it is read. */
public final class Ranking {
    private final double[] keys;
    // The heap is at the front. What has left it is at the back, the largest last.
    private final int[] order;
    private final int size;
    private int heapSize;

    public Ranking(double[] keys) {
        this.keys = keys;
        order = new int[keys.length];
        for (int i = 0; i < keys.length; i++) {
            if (keys[i] > 0) {
                order[heapSize++] = i;
            }
        }
        size = heapSize;
        for (int i = size / 2 - 1; i >= 0; i--) {
            sink(i);
        }
    }

    public int size() {
        return size;
    }

    /** Returns the index of the number of that rank. Equal numbers keep their order. */
    public synchronized int get(int rank) {
        while (size - heapSize <= rank) {
            int largest = order[0];
            order[0] = order[--heapSize];
            sink(0);
            order[heapSize] = largest;
        }
        return order[size - 1 - rank];
    }

    private void sink(int from) {
        int index = order[from];
        int at = from;
        for (int child = 2 * at + 1; child < heapSize; child = 2 * at + 1) {
            if (child + 1 < heapSize && precedes(order[child + 1], order[child])) {
                child++;
            }
            if (!precedes(order[child], index)) {
                break;
            }
            order[at] = order[child];
            at = child;
        }
        order[at] = index;
    }

    private boolean precedes(int x, int y) {
        return keys[x] > keys[y] || (keys[x] == keys[y] && x < y);
    }
}
