package dev.pgo.format;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Facts;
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
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Profiles for tests. */
@SuppressWarnings("EnumOrdinal") // To pick a constant at random.
final class Samples {
    private static final String[] WORDS = {"", "a", "a.B", "Größe", "名前", "😀", "\uffff", "<b>\n"};

    private Samples() {}

    static byte[] bytes(Profile profile) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProfileWriter.write(profile, out);
        return out.toByteArray();
    }

    static Profile read(byte[] bytes) throws IOException {
        return new ProfileReader().read("a.prof", new ByteArrayInputStream(bytes));
    }

    /** The content of {@code format-1.prof}. Neither may ever change. */
    static Profile everyFeatureOfFormat1() {
        Instant start = Instant.parse("2026-03-01T10:00:00.250Z");
        Header header = Header.builder(Toolchain.JVM)
                .dialect("dialect")
                .producer("pgo 1.0.0")
                .time(start, start.plusSeconds(60))
                .runs(3)
                .oldCommandLine(List.of("java", "-jar", "größe.jar", ""))
                // The one other word is empty, and the CRC-32C of a zero byte is 527d5351.
                .command(List.of("java", "-jar", "größe.jar", "arguments:527d"))
                .labels(Map.of("commit", "4f2a", "empty", ""))
                .phases(List.of(
                        new Header.Phase("startup", true),
                        new Header.Phase("steady", true),
                        new Header.Phase("late", false)))
                .inputs(List.of(
                        new Header.Input("a.prof", 0.5, 0.25, start, 1), new Header.Input("b.mibc", 2, 0.75, null, 2)))
                .recipe("weighted sum")
                .notes(List.of("A note."))
                .memory(true)
                .build();
        MethodShape total = new MethodShape(
                "com.acme.Cart.total(Ljava/util/List;)J",
                0x9f3c_0000_0000_0001L,
                "Cart.java",
                true,
                true,
                List.of(
                        Block.of(0, 4, 10, 10, Block.Exit.BRANCH, -7),
                        new Block(7, 20, 12, 11, Block.Exit.SWITCH, false, 8, 99, 0, 0, null),
                        new Block(40, 44, 9, 9, Block.Exit.NEXT, true, 9, 0, 0, 0, null),
                        Block.of(47, 47, 0, 0, Block.Exit.RETURN, 10),
                        Block.of(48, 55, 14, 14, Block.Exit.THROW, 11)),
                List.of(new Edge(0, 1), new Edge(0, 3), new Edge(1, 0), new Edge(1, 4), new Edge(2, 3)),
                List.of(new Call(1, "a.Item.price()J", 0), new Call(2, "sun.misc.Unsafe.allocateMemory(J)J", 0)),
                List.of(
                        new Site(SiteKind.RECEIVER, 0, 12, 1, 12, "a.Item.price()J", true, false),
                        new Site(SiteKind.ALLOCATION, 0, 48, 4, 14, "", false, false),
                        new Site(SiteKind.NATIVE, 1, 41, 2, 9, "sun.misc.Unsafe.allocateMemory(J)J", false, false)));
        Counts startup = Counts.of(
                total,
                new long[] {2, 12, 11, 0, 1, 1, 11, 1, 10, 1, 0},
                List.of(
                        new Histogram(List.of(new Value("a.Book", 7), new Value("a.😀", 3)), 1),
                        new Histogram(List.of(new Value("a.Oops", 1, 40)), 0),
                        Histogram.EMPTY));
        Counts steady = Counts.of(
                total,
                new long[] {3, 3, 3, 3, 3, 0, 3, 0, 0, 0, 3},
                List.of(
                        Histogram.EMPTY,
                        Histogram.EMPTY,
                        new Histogram(
                                List.of(
                                        new Value("freed", 1, 80),
                                        new Value("leaked", 1, 80),
                                        new Value("managed", 1, 8)),
                                0)));
        MethodShape edgesOnly = new MethodShape(
                total.name(),
                2,
                "",
                false,
                false,
                List.of(Block.at(-1), Block.at(5)),
                List.of(new Edge(0, 1)),
                List.of(),
                List.of(new Site(SiteKind.VALUE, -3, -3, -1, 0, "", false, true)));
        MethodShape plain = MethodShape.ofCounters("main", -1, 2, List.of(Site.at(SiteKind.CALL_TARGET, 0)));
        List<MethodProfile> methods = new ArrayList<>(List.of(
                new MethodProfile(List.of(startup, steady, Counts.zero(total))),
                inStartup(Counts.of(edgesOnly, new long[] {5}, List.of(new Histogram(List.of(new Value("16", 8)), 0)))),
                inStartup(Counts.of(plain, new long[] {-1, 1L << 40}, List.of(new Histogram(List.of(), 4)))),
                inStartup(Counts.zero(MethodShape.ofCounters("withoutCounts", 0, 0, List.of())))));
        // Enough names for a second chunk.
        for (int i = 0; i < 330; i++) {
            methods.add(
                    inStartup(Counts.of(MethodShape.ofCounters("f" + i, i, 1, List.of()), new long[] {i}, List.of())));
        }
        return Profile.of(header, methods, List.of(new Skipped("a.Huge.<clinit>()V", "too large")));
    }

    static Profile random(long seed) {
        Random random = new Random(seed);
        List<Header.Phase> phases = IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> new Header.Phase("p" + i, random.nextBoolean()))
                .toList();
        Instant time = random.nextBoolean() ? Instant.ofEpochMilli(random.nextLong() >> 20) : null;
        Header header = Header.builder(Toolchain.named(word(random)))
                .time(time, time)
                .command(List.of(word(random), word(random)))
                .labels(Map.of(word(random), word(random)))
                .phases(phases)
                .jdk(random.nextBoolean())
                .samples(random.nextInt(3))
                .scaledRuns(random.nextInt(3) / 4.0)
                .facts(Facts.NONE.with(word(random), Map.of(word(random), word(random))))
                .build();
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = random.nextInt(300); i > 0; i--) {
            MethodShape shape = shape(random, word(random) + word(random) + i / 2);
            methods.add(new MethodProfile(Stream.generate(() -> counts(random, shape))
                    .limit(header.layerCount())
                    .toList()));
        }
        List<Skipped> skipped = IntStream.range(0, random.nextInt(2) * 300)
                .mapToObj(i -> new Skipped(word(random) + i, word(random)))
                .toList();
        return Profile.of(header, methods, skipped);
    }

    private static MethodProfile inStartup(Counts counts) {
        return new MethodProfile(List.of(counts, Counts.zero(counts.shape()), Counts.zero(counts.shape())));
    }

    private static MethodShape shape(Random random, String name) {
        int size = random.nextInt(6);
        if (size == 0 || random.nextInt(4) == 0) {
            return MethodShape.ofCounters(name, random.nextLong(), size, List.of());
        }
        List<Block> blocks = new ArrayList<>();
        TreeSet<Edge> edges = new TreeSet<>();
        List<Call> calls = new ArrayList<>();
        TreeSet<Site> sites = new TreeSet<>();
        for (int i = 0; i < size; i++) {
            blocks.add(new Block(
                    10 * i - 5,
                    random.nextInt(),
                    random.nextInt(70_000),
                    random.nextInt(70_000),
                    Block.Exit.values()[random.nextInt(6)],
                    random.nextBoolean(),
                    random.nextInt(),
                    random.nextInt(20_000),
                    random.nextInt(3),
                    random.nextInt(),
                    null));
            edges.add(new Edge(random.nextInt(size), random.nextInt(size)));
            calls.add(new Call(i, word(random), i % 3 * 70));
            SiteKind kind = SiteKind.values()[random.nextInt(SiteKind.values().length)];
            sites.add(
                    new Site(kind, random.nextInt(), random.nextInt(), i - 1, i, word(random), i % 2 == 0, i % 3 == 0));
        }
        return new MethodShape(
                name,
                random.nextLong(),
                word(random),
                random.nextBoolean(),
                random.nextBoolean(),
                blocks,
                List.copyOf(edges),
                calls,
                List.copyOf(sites),
                random.nextInt(400));
    }

    private static Counts counts(Random random, MethodShape shape) {
        long[] values = LongStream.generate(() -> count(random))
                .limit(shape.valueCount())
                .toArray();
        List<Histogram> sites = shape.sites().stream()
                .map(site -> new Histogram(
                        Stream.generate(() -> new Value(word(random), count(random), count(random)))
                                .limit(random.nextInt(3))
                                .toList(),
                        count(random)))
                .toList();
        return Counts.of(shape, values, sites);
    }

    private static long count(Random random) {
        return random.nextBoolean() ? 0 : random.nextLong() >>> random.nextInt(64);
    }

    private static String word(Random random) {
        return WORDS[random.nextInt(WORDS.length)];
    }
}
