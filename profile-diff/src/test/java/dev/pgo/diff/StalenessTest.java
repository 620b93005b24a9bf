package dev.pgo.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.stale.Staleness;
import dev.pgo.diff.stale.Staleness.Cause;
import dev.pgo.diff.stale.Staleness.Fate;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StalenessTest {
    /** Returns a function whose block 1 runs if the test in block 0 holds. Its counters are the entries and that block. */
    private static MethodShape function(String name, String source, long schema, int counted) {
        List<Block> blocks = new ArrayList<>();
        for (Block.Exit exit : List.of(Block.Exit.BRANCH, Block.Exit.NEXT, Block.Exit.RETURN)) {
            int at = blocks.size();
            blocks.add(new Block(at, at, 1, 1, exit, false, name.hashCode() * 4 + at + 1, 0, 1, name.hashCode(), null));
        }
        List<Edge> edges = List.of(new Edge(0, 1), new Edge(0, 2), new Edge(1, 2));
        MethodShape graph = new MethodShape(name, schema, source, true, true, blocks, edges, List.of(), List.of());
        return new Code(graph, List.of(Probe.ENTRY, Probe.edge(counted)), List.of()).toShape();
    }

    private static List<MethodShape> several(String prefix, long schema) {
        return IntStream.range(0, 6)
                .mapToObj(i -> function(prefix + i, prefix + ".c", schema, 0))
                .toList();
    }

    private static Staleness of(List<MethodShape> trained, List<MethodShape> built) {
        List<MethodProfile> records = trained.stream()
                .map(shape -> new MethodProfile(Counts.of(shape, new long[] {100, 30}, List.of())))
                .toList();
        BuildCode code = new BuildCode("build", Toolchain.LLVM, built, Facts.NONE, "");
        return Staleness.of("profile", Profile.of(Header.builder(Toolchain.LLVM).build(), records, List.of()), code);
    }

    @Test
    void aDeletedMethodIsDroppedAndAnotherProgramsIsKept() {
        MethodShape same = function("same", "a.c", 1, 0);
        Staleness stale =
                of(List.of(same, function("gone", "a.c", 1, 0), function("tool", "b.c", 1, 0)), List.of(same));

        assertThat(stale.methods())
                .extracting(Staleness.Method::name, Staleness.Method::fate)
                .containsExactly(tuple("gone", Fate.DELETED), tuple("tool", Fate.OUTSIDE_BUILD));
        assertThat(stale.carried().methods()).extracting(MethodProfile::name).containsExactly("same", "tool");
        assertThat(stale.lostShare()).isEqualTo(1 / 3.0);
    }

    @Test
    void anotherProgramsMainIsNotAnOlderVersionOfThisOne() {
        MethodShape shared = function("parse", "lib.c", 1, 0);
        MethodShape ofTool = function("main", "tool.c", 1, 0);
        Staleness stale = of(List.of(shared, ofTool), List.of(shared, function("main", "server.c", 2, 0)));

        assertThat(stale.carried().methods()).extracting(MethodProfile::shape).containsExactly(ofTool, shared);
    }

    @Test
    void aCounterThatMovedUnderTheSameHashGetsItsNewCount() {
        Staleness stale = of(List.of(function("f", "a.c", 1, 0)), List.of(function("f", "a.c", 1, 1)));

        assertThat(stale.carried().methods().get(0).counts().values()).containsExactly(100, 70);
    }

    @Test
    void anotherProgramAndOtherFlagsAreToldFromAnEdit() {
        List<MethodShape> edited = new ArrayList<>(several("a", 1));
        edited.set(0, function("a0", "a.c", 2, 0));

        assertThat(of(several("a", 1), edited).mismatch()).isNull();
        assertThat(of(several("a", 1), several("a", 2)).mismatch().cause()).isEqualTo(Cause.OTHER_FLAGS);
        assertThat(of(several("a", 1), several("other", 2)).mismatch().cause()).isEqualTo(Cause.OTHER_PROGRAM);
    }
}
