package dev.pgo.cli.programs;

import java.io.IOException;

/** A host for {@code collect}: {@code Echo CALLS exit STATUS}, {@code Echo CALLS halt} or {@code Echo CALLS serve}. */
public final class Echo {
    private Echo() {}

    static void work() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            work();
        }
        switch (args[1]) {
            case "exit" -> {
                System.in.transferTo(System.out);
                System.err.println("to standard error " + System.getProperty("kept"));
                System.exit(Integer.parseInt(args[2]));
            }
            case "halt" -> Runtime.getRuntime().halt(0);
            default -> {
                System.out.println("ready");
                Thread.sleep(600_000);
            }
        }
    }
}
