package dev.pgo.collector.programs;

import java.lang.reflect.Array;

/** One call meets 4 types, then 70, then those on three more threads. An array of n dimensions comes n times a round. */
public final class ManyTypes {
    private ManyTypes() {}

    static boolean receive(Object any) {
        return any.equals(ManyTypes.class);
    }

    static void rounds(int types) {
        for (int round = 0; round < 500; round++) {
            for (int n = 1; n <= types; n++) {
                Object array = Array.newInstance(int.class, new int[n]);
                for (int i = 0; i < n; i++) {
                    receive(array);
                }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        rounds(4);
        rounds(70);
        Threads.together(3, () -> rounds(70));
    }
}
