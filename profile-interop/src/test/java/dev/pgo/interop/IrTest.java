package dev.pgo.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.CodeInputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IrTest {
    private final String dump;

    @TempDir
    Path folder;

    IrTest() throws IOException {
        try (InputStream in = IrTest.class.getResourceAsStream("/ir/walk.ll")) {
            dump = new String(in.readAllBytes(), UTF_8);
        }
    }

    private List<MethodShape> read(String... dumps) throws IOException {
        for (int i = 0; i < dumps.length; i++) {
            Files.writeString(folder.resolve(i + ".ll"), dumps[i]);
        }
        return new CodeInputs().read(folder).shapes();
    }

    private static Counts flow(MethodShape shape, long... counters) {
        return Counts.of(shape, counters, Collections.nCopies(shape.sites().size(), Histogram.EMPTY))
                .flow();
    }

    private static List<Long> blocks(Counts flow) {
        return IntStream.range(0, flow.shape().blocks().size())
                .mapToObj(flow::block)
                .toList();
    }

    private void assertRefused(String cause, String... dumps) {
        assertThatThrownBy(() -> read(dumps))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll(cause, "-print-before=instrprof");
    }

    @Test
    void aRotatedLoopHasItsOneTestBack() throws IOException {
        MethodShape walk = read(dump).get(1);

        assertThat(walk.name()).isEqualTo("walk");
        assertThat(walk.schema()).isEqualTo(-77);
        // 5 calls make 40 rounds, so the test runs 45 times: entry, test, its select, its branch, body and return.
        assertThat(blocks(flow(walk, 40, 5, 43))).containsExactly(5L, 45L, 43L, 45L, 40L, 5L);
    }

    @Test
    void linesAreThoseOfTheFunctionsOwnFileAndCalleesHaveTheirRecordsNames() throws IOException {
        MethodShape walk = read(dump).get(1);

        assertThat(walk.source()).isEqualTo("src/walk.c");
        assertThat(walk.graph().blocks()).extracting(Block::line).containsExactly(12, 12, 12, 12, 13, 16);
        assertThat(walk.graph().calls()).containsExactly(new Call(4, "src/walk.c;kind", 13));
        assertThat(walk.sites()).containsExactly(new Site(SiteKind.CALL_TARGET, 0, 0, -1, 14, "", false, false));
    }

    @Test
    void eachCaseHasItsCountAndACountedEdgeIsNoBlock() throws IOException {
        Counts kind = flow(read(dump).get(0), 100, 30, 60);

        // The switch, cases 1 and 2, their target, and the return.
        assertThat(blocks(kind)).containsExactly(100L, 30L, 10L, 40L, 100L);
        assertThat(kind.edge(kind.shape().edgeIndex(0, 4))).isEqualTo(60);
    }

    @Test
    void lineEndsAndJoinedDumpsAndAnOlderDumpsTailChangeNothing() throws IOException {
        List<MethodShape> clean = read(dump);

        assertThat(read("\uFEFF" + dump.replace("\n", "\r\n"))).isEqualTo(clean);
        assertThat(read(dump + dump)).isEqualTo(clean);
        assertThat(read(dump + dump.replace("i64 -77", "i64 -78").substring(200)))
                .isEqualTo(clean);
    }

    @Test
    void aDumpThatIsCutAtAnyLineIsRefused() throws IOException {
        for (int end = dump.indexOf("@__llvm"); end < dump.length() - 1; end = dump.indexOf('\n', end) + 1) {
            assertRefused("cut short", dump.substring(0, end));
            assertRefused("cut short", dump.substring(0, end + 1));
            if (dump.indexOf('\n', end) == dump.length() - 1) {
                break;
            }
        }
    }

    @Test
    void otherPassesAndOtherBuildsAreRefusedWithTheSwitches() {
        assertRefused("another pass", dump.replace("InstrProfilingLoweringPass", "SROAPass"));
        assertRefused("after the instrprof pass", dump.replace("@__profn_walk =", "@__profc_walk ="));
        assertRefused("no function with counters", dump.replaceAll(".*llvm.instrprof.*\n", ""));
        assertRefused("not the IR", "hello\n");
        assertRefused("another build", dump, dump.replace("aaaa", "bbbb"));
    }

    @Test
    void aDamagedDumpIsReadOrRefusedButNeverCrashes() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 1500; round++) {
            List<String> lines = new ArrayList<>(dump.lines().toList());
            int at = random.nextInt(lines.size());
            StringBuilder line = new StringBuilder(lines.get(at) + " ");
            line.setCharAt(random.nextInt(line.length()), "0129!%@\"\\-,(:} ".charAt(random.nextInt(15)));
            lines.set(at, round % 3 == 0 ? lines.get(random.nextInt(lines.size())) : line.toString());
            try {
                read(String.join("\n", lines)).forEach(shape -> flow(shape, new long[shape.counterCount()]));
            } catch (ProfileException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 1400);
    }
}
