package dev.pgo.collector.programs;

/** Returns from {@code main} for 0, exits with any other number, and throws from main's only block otherwise. */
public final class Ends {
    private Ends() {}

    public static void main(String[] args) {
        end(Integer.parseInt(args[0]));
    }

    private static void end(int status) {
        if (status != 0) {
            System.exit(status);
        }
    }
}
