package dev.pgo.cli.programs;

/** A host that works until it is stopped. It says when it has begun. */
public final class Ticker {
    private Ticker() {}

    static void tick() {}

    public static void main(String[] args) throws InterruptedException {
        System.out.println("ready");
        for (int i = 0; i < 120_000; i++) {
            tick();
            Thread.sleep(5);
        }
    }
}
