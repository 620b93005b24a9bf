package dev.pgo.report;

import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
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
import dev.pgo.merge.BlendForecast;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Profiles whose figures are known by arithmetic. Each call of {@code Cart.total} runs its first block and one of two
 * others, allocates one 24-byte object, and asks for 80 native bytes. {@code Cart.idle} never runs.
 */
public final class Samples {
    static final String TOTAL = "com.acme.Cart.total(Ljava/util/List;)J";
    private static final String ALLOCATE = "sun.misc.Unsafe.allocateMemory(J)J";
    private static final Instant MONDAY = Instant.parse("2026-03-02T10:00:00Z");

    interface Report {
        void writeTo(Reports reports, Writer out) throws IOException;

        default String in(Reports reports) {
            StringWriter out = new StringWriter();
            try {
                writeTo(reports, out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return out.toString();
        }
    }

    private Samples() {}

    /** Takes the first side 9,000 times in 10,000, calls a Plain, and frees its native memory. */
    static ProfileSource before() {
        return run("before.prof", 0, method(TOTAL, 1, 9_000, 1_000, "com.acme.Plain", SiteKind.FREED));
    }

    /** Takes the first side 4,000 times in 20,000, calls a Coupon, and leaks. */
    static ProfileSource after() {
        return run("after.prof", 1, method(TOTAL, 1, 4_000, 16_000, "com.acme.Coupon", SiteKind.LEAKED));
    }

    static ProfileSource empty() {
        return run("empty.prof", 0, method(TOTAL, 1, 0, 0, "com.acme.Plain", SiteKind.FREED));
    }

    /** One run a day, of which each takes the first side once more than the last. */
    static List<ProfileSource> days(String prefix, int count, long first) {
        List<ProfileSource> runs = new ArrayList<>();
        for (int day = 0; day < count; day++) {
            long taken = first + day;
            runs.add(run(prefix + day, day, method(TOTAL, 1, taken, 10_000 - taken, "a.B", SiteKind.FREED)));
        }
        return runs;
    }

    /** Has the given text in every place where a profile holds text. */
    static ProfileSource saying(String text, long taken) {
        Header header = header(0)
                .command(List.of(text))
                .labels(Map.of(text, text))
                .notes(List.of(text))
                .recipe(text)
                .producer(text)
                .inputs(List.of(new Header.Input(text, 2.5, 1, MONDAY, 1)))
                .phases(List.of(new Header.Phase(text, true)))
                .build();
        MethodProfile method = method("a.B." + text + "()V", 1, taken, 10_000 - taken, text + taken, SiteKind.LEAKED);
        return ProfileSource.of(text, Profile.of(header, List.of(method), List.of(new Skipped(text, text))));
    }

    /** Returns a report of every kind, with every section that the inputs allow, under its command's name. */
    static Map<Report, String> everyReport(ProfileSource a, ProfileSource b) {
        Map<Report, String> reports = new LinkedHashMap<>();
        ProfileSummary summary = new Summarizer().per("*").summarize(List.of(a));
        reports.put((as, out) -> as.show(summary, out), "show");
        reports.put((as, out) -> as.showMethods(summary, out), "show");
        reports.put(show(b), "show");
        reports.put(diff(List.of(a), List.of(b)), "diff");
        reports.put(diff(List.of(a, a, a, a), List.of(b, b, b, b)), "diff");
        reports.put(stability(List.of(b, a, a, a, a)), "stability");
        return reports;
    }

    static Report show(ProfileSource profile) {
        return (as, out) -> as.show(new Summarizer().summarize(List.of(profile)), out);
    }

    static Report diff(List<ProfileSource> a, List<ProfileSource> b) {
        return (as, out) ->
                as.diff(SetComparison.of(a.get(0).name(), a, b.get(0).name(), b), out);
    }

    static Report gated(ProfileSource a, ProfileSource b, Gate... gates) {
        SetComparison comparison = SetComparison.of(a.name(), List.of(a), b.name(), List.of(b));
        return (as, out) -> as.diff(
                comparison, Stream.of(gates).map(gate -> gate.check(comparison)).toList(), out);
    }

    /** Has a function {@code fN} of bare counters for each array. */
    public static ProfileSource counters(String name, Toolchain toolchain, long[]... functions) {
        List<MethodProfile> methods = new ArrayList<>();
        for (long[] counts : functions) {
            MethodShape shape = MethodShape.ofCounters("f" + methods.size(), 1, counts.length, List.of());
            methods.add(new MethodProfile(Counts.of(shape, counts, List.of())));
        }
        return ProfileSource.of(name, Profile.of(Header.builder(toolchain).build(), methods, List.of()));
    }

    /** {@code main.serve} has no samples of its own. It calls two methods, which have as many as their calls. */
    public static ProfileSource go(String name, long inTotal, long inAdd) {
        String total = "acme.com/shop.(*Cart).Total";
        String add = "acme.com/shop.(*Cart).Add";
        List<Value> calls = Stream.of(new Value(total, inTotal), new Value(add, inAdd))
                .filter(call -> call.count() > 0)
                .toList();
        return ProfileSource.of(
                name,
                Profile.of(
                        Header.builder(Toolchain.GO).build(),
                        List.of(
                                sampled(total, inTotal, List.of()),
                                sampled(add, inAdd, List.of()),
                                sampled("main.serve", 0, calls)),
                        List.of()));
    }

    /** A function with its samples on line 10, and its calls on line 12. */
    public static MethodProfile sampled(String name, long samples, List<Value> calls) {
        MethodShape shape = new MethodShape(
                name,
                0,
                "shop.go",
                false,
                true,
                List.of(Block.of(0, 0, 10, 10, Block.Exit.UNKNOWN, 0)),
                List.of(),
                List.of(),
                List.of(new Site(SiteKind.CALL, 2, 2, 0, 12, "", false, false)));
        return new MethodProfile(Counts.of(shape, new long[] {samples}, List.of(new Histogram(calls, 0))));
    }

    /**
     * {@code main} does 100 instructions and calls {@code parse} and {@code print} 10 times each. Those do 100 each, and
     * call {@code next}, which does 10 a call: {@code parse} 60 times, and {@code print} so many times. With 10, that is
     * 1,000 in all, and each further call adds 11.
     */
    public static ProfileSource tool(long printed) {
        String parse = "app.Tool.parse()V";
        String print = "app.Tool.print()V";
        String next = "app.Text.next()V";
        return job(
                "tool" + printed,
                calling("app.Tool.main()V", 1, 90, 10, parse, print),
                calling(parse, 10, 4, 60, next),
                calling(print, 10, 9, printed, next),
                calling(next, 60 + printed, 10, 0));
    }

    /** A run of one and the same command, with the JDK counted. */
    public static ProfileSource job(String name, MethodProfile... methods) {
        Header header = Header.builder(Toolchain.JVM)
                .command(List.of("java", "app.Tool"))
                .jdk(true)
                .build();
        return ProfileSource.of(name, Profile.of(header, List.of(methods), List.of()));
    }

    /** The first block has so many instructions, and the second has the calls and counts as one. */
    public static MethodProfile calling(String name, long entries, int instructions, long calls, String... callees) {
        List<Block> blocks = List.of(
                new Block(0, 5, 3, 3, Block.Exit.NEXT, false, 1003, 0, instructions, 0, null),
                new Block(10, 15, 4, 4, Block.Exit.RETURN, false, 1004, 0, 1, 0, null));
        List<Call> made =
                Stream.of(callees).map(callee -> new Call(1, callee, 4)).toList();
        MethodShape shape = new MethodShape(name, 1, "Tool.java", true, true, blocks, List.of(), made, List.of());
        return new MethodProfile(Counts.of(shape, new long[] {entries, entries, calls}, List.of()));
    }

    static Report stability(List<ProfileSource> runs) {
        return (as, out) ->
                as.stability(Stability.of(runs), BlendForecast.of(runs).orElse(null), out);
    }

    static ProfileSource run(String name, int day, MethodProfile... methods) {
        List<MethodProfile> all = new ArrayList<>(List.of(methods));
        all.add(method("com.acme.Cart.idle()V", 7, 0, 0, "a.B", SiteKind.FREED));
        return ProfileSource.of(name, Profile.of(header(day).build(), all, List.of()));
    }

    private static Header.Builder header(int day) {
        Instant time = MONDAY.plus(Duration.ofDays(day));
        return Header.builder(Toolchain.JVM).time(time, time).runs(1).memory(true);
    }

    static MethodProfile method(String name, int schema, long first, long second, String type, String fate) {
        MethodShape shape = new MethodShape(
                name,
                schema,
                "Cart.java",
                true,
                true,
                List.of(
                        Block.of(0, 12, 3, 4, Block.Exit.BRANCH, 1),
                        Block.of(15, 16, 5, 5, Block.Exit.RETURN, 2),
                        Block.of(17, 18, 6, 6, Block.Exit.RETURN, 2 + schema)),
                List.of(new Edge(0, 1), new Edge(0, 2)),
                List.of(new Call(0, "com.acme.Pricing.price()J", 0), new Call(0, ALLOCATE, 0)),
                List.of(
                        new Site(SiteKind.RECEIVER, 0, 1, 0, 3, "com.acme.Pricing.price()J", true, false),
                        new Site(SiteKind.ALLOCATION, 0, 6, 0, 3, "", false, false),
                        new Site(SiteKind.NATIVE, 1, 9, 0, 4, ALLOCATE, false, false)));
        long calls = first + second;
        return new MethodProfile(Counts.of(
                shape,
                new long[] {calls, calls, first, second, first, second},
                List.of(
                        new Histogram(List.of(new Value(type, calls)), 0),
                        new Histogram(List.of(new Value("com.acme.Line", calls, 24 * calls)), 0),
                        new Histogram(List.of(new Value(fate, calls, 80 * calls)), 0))));
    }
}
