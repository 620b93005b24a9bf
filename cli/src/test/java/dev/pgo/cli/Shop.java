package dev.pgo.cli;

import java.nio.file.Path;

/** The example program, for tests that need real profiles. */
final class Shop {
    static final Path SOURCES = Pgo.ROOT.resolve("examples/shop/src");

    private Shop() {}

    /** Builds {@code classes} and {@code app.jar} in the runner's folder. */
    static void build(Pgo pgo) {
        pgo.with("SOURCES", SOURCES.toString())
                .shell("javac -d classes \"$SOURCES\"/shop/*.java; jar -cfe app.jar shop.Shop -C classes .")
                .succeeded();
    }
}
