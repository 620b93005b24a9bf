package dev.pgo.cli.programs;

import java.util.List;

/** Prints how deep a recursion through the JDK gets on the main thread, and then on another. */
public final class Recursion {
    private static int depth;

    private Recursion() {}

    private static void descend(Object unused) {
        depth++;
        List.of(1).forEach(Recursion::descend);
    }

    private static void printDepth() {
        depth = 0;
        try {
            descend(0);
        } catch (StackOverflowError e) {
            System.out.println(depth);
        }
    }

    public static void main(String[] args) {
        printDepth();
        new Thread(Recursion::printDepth).start();
    }
}
