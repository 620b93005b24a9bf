package dev.pgo.diff.internal.match;

import static dev.pgo.diff.Sketch.method;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private static final int NONE = Alignment.NONE;

    private static MethodShape code(String... blocks) {
        return method("a.B.f()V", blocks).shape();
    }

    private static int[] blocks(MethodShape a, MethodShape b) {
        return IntStream.range(0, a.blocks().size())
                .map(Alignment.of(a, b)::block)
                .toArray();
    }

    /** Returns a shape with one edge from each offset to the next, as .NET has them, or with entries as GraalVM does. */
    private static MethodShape offsets(boolean entries, int... offsets) {
        List<Block> blocks = Arrays.stream(offsets).mapToObj(Block::at).toList();
        List<Edge> edges = IntStream.range(1, offsets.length)
                .mapToObj(i -> new Edge(i - 1, i))
                .toList();
        List<Site> sites = List.of(Site.at(SiteKind.RECEIVER, offsets[offsets.length - 1] + 2));
        return new MethodShape("f", Arrays.hashCode(offsets), "", entries, false, blocks, edges, List.of(), sites);
    }

    @Test
    void followsAnInsertedGuard() {
        MethodShape a = code("test > 1 2", "yes", "no");
        MethodShape b = code("guard > 1 2", "fail", "test > 3 4", "yes", "no");
        assertThat(blocks(a, b)).containsExactly(2, 3, 4);
        assertThat(blocks(b, a)).containsExactly(NONE, NONE, 0, 1, 2);
        assertThat(Alignment.of(a, b).edge(1)).isEqualTo(3);
    }

    @Test
    void tellsEqualBlocksApartByWhereTheyLead() {
        MethodShape a = code("test > 1 2", "@a.B.x()V", "test > 3 4", "@a.B.y()V", "end");
        MethodShape b =
                code("test > 1 2", "@a.B.fresh()V", "test > 3 4", "@a.B.x()V", "test > 5 6", "@a.B.y()V", "end");
        assertThat(blocks(a, b)).containsExactly(2, 3, 4, 5, 6);
    }

    @Test
    void aCopyOfATestDoesNotTakeThePlaceOfTheOriginal() {
        MethodShape a = code("@a.B.start()V > 1", "test > 2 3", "yes", "no");
        MethodShape b = code("@a.B.start()V > 1", "test > 2 3", "@a.B.log()V > 3", "test > 4 5", "yes", "no");
        assertThat(blocks(a, b)).containsExactly(0, 3, 4, 5);
    }

    @Test
    void keepsAnEditedBlockBetweenItsNeighbours() {
        MethodShape a = code("test > 1 2", "add > 2", "end");
        assertThat(blocks(a, code("test > 1 2", "add @a.B.log()V > 2", "end"))).containsExactly(0, 1, 2);
    }

    @Test
    void aSplitBlockGoesWithTheHalfThatKeptItsBranch() {
        MethodShape a = code("start > 1", "load test > 2 3", "yes", "no");
        MethodShape b = code("start > 1", "load debug > 2 3", "@a.B.log()V > 3", "test > 4 5", "yes", "no");
        assertThat(blocks(a, b)).containsExactly(0, 3, 4, 5);
    }

    @Test
    void followsReorderedCases() {
        MethodShape a = code("switch > 1 2 3", "@a.B.x()V", "@a.B.y()V", "@a.B.z()V");
        MethodShape b = code("switch > 1 2 3", "@a.B.z()V", "@a.B.x()V", "@a.B.y()V");
        assertThat(blocks(a, b)).containsExactly(0, 2, 3, 1);
        assertThat(IntStream.range(0, 3).map(Alignment.of(a, b)::edge)).containsExactly(1, 2, 0);
    }

    @Test
    void leavesRewrittenCodeUnpaired() {
        MethodShape a = code("@a.B.p()V > 1", "@a.B.q()V > 2 3", "@a.B.r()V > 1", "@a.B.s()V");
        MethodShape b = code("@a.B.t()V > 1 2", "@a.B.u()V", "@a.B.v()V > 3 4", "@a.B.w()V", "@a.B.x()V");
        assertThat(blocks(a, b)).containsOnly(NONE);
        assertThat(IntStream.range(0, 4).map(Alignment.of(a, b)::edge)).containsOnly(NONE);
    }

    @Test
    void sitesGoWithTheirCalls() {
        MethodShape a = method("a.B.f()V", "@a.I.x()V @a.I.y()V").saw(0).saw(1).shape();
        MethodShape b = method("a.B.f()V", "@a.I.y()V @a.I.fresh()V @a.I.x()V")
                .saw(0)
                .saw(1)
                .saw(2)
                .shape();
        assertThat(IntStream.range(0, 2).map(Alignment.of(a, b)::site)).containsExactly(2, 0);
    }

    @Test
    void oneOfSeveralEqualCallsIsNotGuessed() {
        MethodShape a = method("a.B.f()V", "@a.I.x()V").saw(0).shape();
        MethodShape b = method("a.B.f()V", "@a.I.x()V @a.I.x()V").saw(0).saw(1).shape();
        assertThat(Alignment.of(a, b).site(0)).isEqualTo(NONE);
    }

    @Test
    void offsetsAlignBeforeAndAfterAnEdit() {
        MethodShape a = offsets(false, 0, 5, 12, 20, 31);
        MethodShape b = offsets(false, 0, 5, 9, 16, 27, 38);
        assertThat(blocks(a, b)).containsExactly(0, 1, NONE, 4, 5);
        assertThat(IntStream.range(0, 4).map(Alignment.of(a, b)::counter)).containsExactly(0, NONE, NONE, 4);
        assertThat(Alignment.of(a, b).site(0)).isZero();
    }

    @Test
    void branchesThatRanOnOneSideOnlyDoNotPartTheRest() {
        MethodShape a = offsets(true, 7, 12, 20);
        MethodShape b = offsets(true, 0, 7, 12, 20);
        assertThat(IntStream.range(0, 3).map(Alignment.of(a, b)::counter)).containsExactly(0, 2, 3);
    }

    @Test
    void alignsTensOfThousandsOfEqualBlocksAndAVastSwitch() {
        int size = 20_000;
        assertThat(blocks(chain(size, -1), chain(size, size / 2)))
                .isEqualTo(IntStream.range(0, size)
                        .map(i -> i < size / 2 ? i : i + 1)
                        .toArray());
        int[] cases = blocks(fan(size), fan(size + 1));
        assertThat(Arrays.copyOf(cases, size + 1))
                .isEqualTo(IntStream.rangeClosed(0, size).toArray());
        assertThat(cases[size + 1]).isEqualTo(size + 2);
    }

    private static MethodShape chain(int steps, int insertAt) {
        int size = insertAt < 0 ? steps : steps + 1;
        return code(IntStream.range(0, size)
                .mapToObj(i -> i == size - 1 ? "end" : (i == insertAt ? "@a.B.log()V" : "step") + " > " + (i + 1))
                .toArray(String[]::new));
    }

    private static MethodShape fan(int cases) {
        List<String> blocks = new ArrayList<>();
        blocks.add("switch > "
                + String.join(
                        " ",
                        IntStream.rangeClosed(1, cases)
                                .mapToObj(Integer::toString)
                                .toList()));
        IntStream.range(0, cases).forEach(i -> blocks.add("push #" + i + " > " + (cases + 1)));
        blocks.add("end");
        return code(blocks.toArray(String[]::new));
    }
}
