package dev.pgo.diff;

import static dev.pgo.diff.Counters.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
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
                .containsExactly("shop.total:9 price 01 hot call, cost 120 0.0");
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
