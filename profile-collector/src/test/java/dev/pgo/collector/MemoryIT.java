package dev.pgo.collector;

import static dev.pgo.format.model.SiteKind.ALLOCATION;
import static dev.pgo.format.model.SiteKind.NATIVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Allocations;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --memory}, and what counting itself allocates. */
class MemoryIT {
    private static final String POINT = Allocations.class.getName() + "$Point";

    @TempDir
    Path folder;

    /** Each method runs twice, and the JVM's own figure is for the second time. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseCompressedOops", "-XX:-UseCompressedOops", "-XX:ObjectAlignmentInBytes=32"})
    void heapBytesAreThoseThatTheJvmCharges(String layout) throws Exception {
        Host host = new Host(folder).flags(layout);
        Run plain = host.plain(Allocations.class);

        Run run = host.collect("memory", Allocations.class);

        assertThat(run.values("Allocations.objects", ALLOCATION))
                .isEqualTo(Map.of(POINT, 100L, "byte[]", 100L, "long[]", 100L, "java.lang.String[]", 100L));
        assertThat(run.values("Allocations.nested", ALLOCATION))
                .isEqualTo(Map.of("int[][][]", 100L, "int[][]", 300L, "short[][]", 100L, "short[]", 200L));
        for (String method : new String[] {"objects", "nested"}) {
            long bytes = run.bytes("Allocations." + method, ALLOCATION).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            assertThat(plain.out().lines()).contains(method + " " + bytes / 2);
        }
        assertThat(run.values("Allocations.fails", ALLOCATION)).isEqualTo(Map.of("int[]", 20L, POINT, 20L));
        assertThat(run.bytes("Allocations.direct", NATIVE)).isEqualTo(Map.of("managed", 800L));
    }

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void countingAllocatesNothingOnceAThreadHasRunTheCode(Jdk jdk) throws Exception {
        // Asking for a compilation makes the JVM itself allocate, which is not what is under test.
        Host host = new Host(folder, jdk).flags("-Xint");
        Run plain = host.plain(Allocations.class);

        assertThat(plain.out().lines()).contains("owner 0", "other 0");
        assertThat(host.collect("", Allocations.class).out()).isEqualTo(plain.out());
        assertThat(host.collect("memory", Allocations.class).out()).isEqualTo(plain.out());
    }

    @Test
    void unsafeBlocksAreFollowedToTheirFateInThePhaseThatAllocatedThem() throws Exception {
        Javac.compile(Jdk.CURRENT, folder, "Blocks.java", """
                public class Blocks {
                    static sun.misc.Unsafe unsafe;
                    static void tidy() { unsafe.freeMemory(unsafe.allocateMemory(80)); }
                    static void leaky() { unsafe.allocateMemory(80); }
                    static void grows() { unsafe.reallocateMemory(unsafe.allocateMemory(16), 4096); }
                    static long held() { return unsafe.allocateMemory(8); }
                    public static void main(String[] args) throws Exception {
                        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                        field.setAccessible(true);
                        unsafe = (sun.misc.Unsafe) field.get(null);
                        long[] blocks = new long[5000];
                        for (int i = 0; i < blocks.length; i++) blocks[i] = held();
                        for (int i = 0; i < 100; i++) tidy();
                        leaky();
                        grows();
                        for (int i = 0; i < 4999; i++) unsafe.freeMemory(blocks[i * 7 % 5000]);
                    }
                }
                """);

        Run run = new Host(folder).collect("memory,phase=late=Blocks.tidy#41", "Blocks");

        assertThat(run.bytes("Blocks.tidy", NATIVE)).isEqualTo(Map.of("freed", 100 * 80L));
        assertThat(run.phase("late").values("Blocks.tidy", NATIVE)).isEqualTo(Map.of("freed", 60L));
        assertThat(run.bytes("Blocks.leaky", NATIVE)).isEqualTo(Map.of("leaked", 80L));
        assertThat(run.bytes("Blocks.grows", NATIVE)).isEqualTo(Map.of("freed", 16L, "leaked", 4096L));
        assertThat(run.phase("startup").values("Blocks.held", NATIVE)).isEqualTo(Map.of("freed", 4999L, "leaked", 1L));
    }

    @Test
    void segmentsShareTheFateOfTheirArena() throws Exception {
        Jdk jdk = Jdk.between(22, 25);
        Javac.compile(jdk, folder, "Segments.java", """
                import java.lang.foreign.*;
                public class Segments {
                    static void closed() { try (Arena arena = Arena.ofConfined()) { arena.allocate(80); } }
                    static void open() { Arena.ofShared().allocate(ValueLayout.JAVA_LONG, 10); }
                    static void automatic() { Arena.ofAuto().allocateFrom("abc"); }
                    static void sliced() {
                        try (Arena arena = Arena.ofConfined()) {
                            SegmentAllocator.slicingAllocator(arena.allocate(64, 8)).allocate(16);
                        }
                    }
                    public static void main(String[] args) {
                        for (int i = 0; i < 100; i++) { closed(); open(); automatic(); sliced(); }
                    }
                }
                """);

        Run run = new Host(folder, jdk).collect("memory", "Segments");

        assertThat(run.bytes("Segments.closed", NATIVE)).isEqualTo(Map.of("freed", 8000L));
        assertThat(run.bytes("Segments.open", NATIVE)).isEqualTo(Map.of("leaked", 8000L));
        assertThat(run.bytes("Segments.automatic", NATIVE)).isEqualTo(Map.of("managed", 400L));
        assertThat(run.bytes("Segments.sliced", NATIVE)).isEqualTo(Map.of("freed", 6400L));
    }
}
