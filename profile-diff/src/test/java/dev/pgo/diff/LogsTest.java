package dev.pgo.diff;

import static dev.pgo.diff.Counters.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs as users save them. The tests of the command make real ones. */
class LogsTest {
    private static final String INLINED = """
            --- !Passed
            Pass:            inline
            Name:            Inlined
            DebugLoc:        { File: '/build/one/app.c',
                               Line: 7, Column: 3 }
            Function:        f
            Hotness:         400
            Args:
              - String:          ''''
              - Callee:          g
                DebugLoc:        { File: app.c, Line: 2, Column: 0 }
              - String:          ''' inlined into '''
              - Caller:          f
              - String:          ''''
              - String:          ' with '
              - String:          '(cost='
              - Cost:            '90'
              - String:          ')'
            ...
            """;

    private static final String DECLINED = INLINED.replace("Passed", "Missed")
            .replace("''' inlined", "''' not inlined")
            .replace("' with '", "' because too costly '");

    private static final String SMALL = "# shop\n./cart.go:9:4: inlining call to price\n";
    private static final String HOT = "# shop\nhot-budget check allows inlining for call shop.price (cost 120) at"
            + " ./cart.go:9:4 in function shop.total\n./cart.go:9:4: inlining call to price\n";

    @TempDir
    private Path folder;

    private static ProfileDiff diff(Toolchain toolchain) {
        Profile profile = Profile.of(Header.builder(toolchain).build(), List.of(row("app.c;f", 1, 1000)), List.of());
        return ProfileDiff.of(profile, profile);
    }

    private List<String> observed(Toolchain toolchain, String a, String b) throws IOException {
        return observed(
                toolchain, Files.writeString(folder.resolve("a"), a), Files.writeString(folder.resolve("b"), b));
    }

    private static List<String> observed(Toolchain toolchain, Path a, Path b) {
        return diff(toolchain).withDecisions(a, b).decisions().orElseThrow().observed().stream()
                .map(seen -> seen.method() + ":" + seen.line() + " " + seen.callee() + " "
                        + seen.a().times() + seen.b().times() + " " + seen.b().reason() + " " + seen.weight())
                .toList();
    }

    @Test
    void aRecordGivesItsPlaceReasonAndWeightWhateverItsLineEnds() throws IOException {
        assertThat(observed(Toolchain.LLVM, INLINED, "\ufeff" + DECLINED.replace("\n", "\r\n\r\n")))
                .containsExactly("app.c;f:7 g 10 too costly (cost=90) 0.4");
    }

    @Test
    void anotherBuildFolderAndShiftedLinesAreNoDifference() throws IOException {
        assertThat(observed(
                        Toolchain.LLVM, INLINED, INLINED.replace("one", "two").replace("7", "12")))
                .isEmpty();
        assertThat(observed(
                        Toolchain.GO,
                        HOT + SMALL.replace("9", "20"),
                        (HOT + SMALL.replace("9", "20")).replace(":4:", ":5:").replace(":4 ", ":5 ")))
                .isEmpty();
    }

    @Test
    void aFolderIsOneLog() throws IOException {
        Path a = Files.createDirectories(folder.resolve("a/deep"));
        Files.writeString(a.resolve("app.opt.yaml"), INLINED);
        Files.writeString(a.resolve("app.o"), INLINED.replace(" g", " h"));

        assertThat(observed(Toolchain.LLVM, a.getParent(), Files.writeString(folder.resolve("b"), INLINED)))
                .isEmpty();
    }

    @Test
    void goInlinesACallAlikeForItsSizeAndForItsHeat() throws IOException {
        assertThat(observed(Toolchain.GO, SMALL, HOT)).isEmpty();
        assertThat(observed(Toolchain.GO, "./cart.go:3:6: can inline tax", HOT))
                .containsExactly("shop.total:9 price 01 hot call, cost 120 NaN");
    }

    @Test
    void aStaticFunctionOfAnOlderClangAndACopyOfOneAreFound() throws IOException {
        Path a = Files.writeString(
                folder.resolve("a"),
                INLINED.replace("Hotness:         400\n", "")
                        .replace("Caller:          f", "Caller:          f.llvm.12"));
        Path b = Files.writeString(folder.resolve("b"), INLINED.replace(" g", " h"));
        Profile profile = Counters.llvm(row("app.c:f", 1, 750), row("-[Cart add:f]", 1, 250));

        assertThat(ProfileDiff.of(profile, profile)
                        .withDecisions(a, b)
                        .decisions()
                        .orElseThrow()
                        .observed())
                .extracting(Observation::method, Observation::callee, Observation::weight)
                .containsExactly(tuple("app.c:f", "g", 0.75), tuple("app.c:f", "h", 0.4));
    }

    @Test
    void moreCopiesOfAnInlinedCallAreNoDecision() throws IOException {
        String elsewhere = "Line: 9";
        String twice = INLINED + INLINED.replace("Line: 7", elsewhere);
        assertThat(observed(Toolchain.LLVM, INLINED, twice)).isEmpty();

        String colder = INLINED.replace(" g", " h").replace("400", "100");
        assertThat(observed(Toolchain.LLVM, INLINED + DECLINED.replace("Line: 7", elsewhere), twice + colder))
                .containsExactly("app.c;f:7 h 01 cost=90 0.1", "app.c;f:7 g 12 cost=90 0.4");
    }

    /** Returns a Go profile in which line 12 of a package's Draw calls two methods of another package. */
    private static Profile drawing(String callerPath, String calleePath, long squares, long circles) {
        Site line = new Site(SiteKind.CALL, 2, 2, -1, 12, "", false, false);
        MethodShape shape = new MethodShape(
                callerPath + ".Draw",
                0,
                "/src/draw.go",
                false,
                true,
                List.of(Block.at(0)),
                List.of(),
                List.of(),
                List.of(line));
        String square = calleePath + ".(*Square).Area";
        String circle = calleePath + ".(*Circle).Area";
        Counts calls = Counts.of(shape, new long[1], List.of(Sketch.histogram(square, squares, circle, circles)));
        return Profile.of(
                Header.builder(Toolchain.GO).samples(squares + circles).build(),
                List.of(new MethodProfile(calls), row(square, 0, squares), row(circle, 0, circles)),
                List.of());
    }

    private List<Observation> devirtualised(String loggedPath, String callerPath, String calleePath)
            throws IOException {
        String log =
                "# " + loggedPath + "\n./draw.go:12:9: PGO devirtualizing interface call s.Area to shapes.(*%s).Area\n";
        return ProfileDiff.of(drawing(callerPath, calleePath, 800, 200), drawing(callerPath, calleePath, 200, 800))
                .withDecisions(
                        Files.writeString(folder.resolve("a"), log.formatted("Square")),
                        Files.writeString(folder.resolve("b"), log.formatted("Circle")))
                .decisions()
                .orElseThrow()
                .thatMatter();
    }

    @ParameterizedTest
    @CsvSource({
        "x.org/ui, x.org/shapes",
        "x.org/ui/v3, x.org/shapes/v2",
        "x.org/ui, x.org/go-shapes",
        "gopkg.in/ui%2ev1, gopkg.in/shapes%2ev3"
    })
    void anImportPathNeedNotEndInThePackagesName(String callerPath, String calleePath) throws IOException {
        assertThat(devirtualised(callerPath.replace("%2e", "."), callerPath, calleePath))
                .extracting(Observation::method, Observation::callee, Observation::weight)
                .containsExactlyInAnyOrder(
                        tuple(callerPath + ".Draw", calleePath + ".(*Square).Area", 0.8),
                        tuple(callerPath + ".Draw", calleePath + ".(*Circle).Area", 0.8));
    }

    @Test
    void aFunctionThatCannotBeFoundIsNotColdUnlessSamplesLeftItOut() throws IOException {
        assertThat(devirtualised("x.org/other", "x.org/ui", "x.org/shapes"))
                .extracting(Observation::weight)
                .containsExactly(Double.NaN, Double.NaN);
        assertThat(observed(Toolchain.GO, "./cart.go:3:6: can inline tax", SMALL))
                .singleElement()
                .asString()
                .endsWith(" 0.0");
    }

    @Test
    void whatCannotBeReadIsRefused() {
        assertThatThrownBy(() -> observed(Toolchain.LLVM, INLINED, INLINED.replace("...", "")))
                .hasMessageContaining("ends inside a record");
        assertThatThrownBy(() -> observed(Toolchain.GO, HOT, INLINED)).hasMessageContaining("Go compiler");
        assertThatThrownBy(() -> observed(Toolchain.DOTNET, HOT, HOT)).hasMessageContaining("dotnet");
    }

    @Test
    void aDamagedLogIsReadOrRefused() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            String whole = i % 2 == 0 ? INLINED : HOT;
            byte[] bytes = whole.getBytes(StandardCharsets.UTF_8);
            for (int hits = 0; hits < 3; hits++) {
                bytes[random.nextInt(bytes.length)] = (byte) "\n:' 9(-".charAt(random.nextInt(7));
            }
            try {
                assertThat(observed(
                                i % 2 == 0 ? Toolchain.LLVM : Toolchain.GO,
                                whole,
                                new String(bytes, StandardCharsets.UTF_8)))
                        .hasSizeLessThanOrEqualTo(2);
            } catch (ProfileException e) {
                assertThat(e).hasMessageStartingWith(folder.resolve("b").toString());
            }
        }
    }
}
