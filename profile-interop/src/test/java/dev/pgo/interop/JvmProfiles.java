package dev.pgo.interop;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain;
import java.time.Instant;
import java.util.List;

/** A JVM profile of one loop: n entries, 4n rounds that each call and allocate. */
final class JvmProfiles {
    static final String TOTAL = "shop.Cart.total([Lshop/Item;Z)J";

    private JvmProfiles() {}

    static Counts loop(String name, long schema, long n) {
        MethodShape shape = new MethodShape(
                name,
                schema,
                "Cart.java",
                true,
                true,
                List.of(
                        block(0, 1, 10, Block.Exit.NEXT),
                        block(2, 5, 11, Block.Exit.BRANCH),
                        block(8, 17, 11, Block.Exit.NEXT),
                        block(20, 21, 13, Block.Exit.RETURN)),
                List.of(new Edge(0, 1), new Edge(1, 2), new Edge(1, 3), new Edge(2, 1)),
                List.of(),
                List.of(
                        new Site(SiteKind.RECEIVER, 0, 9, 2, 12, "shop.Item.price()J", true, false),
                        new Site(SiteKind.ALLOCATION, 0, 14, 2, 12, "", false, false)));
        return Counts.of(
                shape,
                new long[] {n, n, 5 * n, 4 * n, n, n, 4 * n, n, 4 * n},
                List.of(
                        new Histogram(List.of(new Value("shop.Book", 3 * n)), n),
                        new Histogram(List.of(new Value("shop.Line", 4 * n, 96 * n)), 0)));
    }

    /** One entry in {@code startup}, ten in {@code steady}, and a phase {@code drain} that never began. */
    static Profile phased() {
        Header header = Header.builder(Toolchain.JVM)
                .time(Instant.ofEpochSecond(1000), Instant.ofEpochSecond(1002))
                .memory(true)
                .phases(List.of(
                        new Header.Phase("startup", true),
                        new Header.Phase("steady", true),
                        new Header.Phase("drain", false)))
                .build();
        Counts idle = loop("shop.Cart.idle()V", 2, 0);
        return Profile.of(
                header,
                List.of(
                        new MethodProfile(List.of(loop(TOTAL, 1, 1), loop(TOTAL, 1, 10), loop(TOTAL, 1, 0))),
                        new MethodProfile(List.of(idle, idle, idle))),
                List.of(new Skipped("shop.Huge", "too large")));
    }

    static Profile of(Counts... methods) {
        return Profile.of(
                Header.builder(Toolchain.JVM).build(),
                List.of(methods).stream().map(MethodProfile::new).toList(),
                List.of());
    }

    private static Block block(int offset, int lastOffset, int line, Block.Exit exit) {
        return Block.of(offset, lastOffset, line, line, exit, 0);
    }
}
