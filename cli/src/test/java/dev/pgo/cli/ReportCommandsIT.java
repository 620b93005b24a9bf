package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options, gates and streams of {@code show}, {@code diff} and {@code stability}. */
class ReportCommandsIT {
    @TempDir
    static Path folder;

    private static Pgo pgo;

    @BeforeAll
    static void collect() throws IOException {
        pgo = new Pgo(folder);
        Shop.build(pgo);
        pgo.shell("""
                pgo collect -o weekday.prof --memory --phase steady=Checkout.charge#5001 -- java -jar app.jar weekday
                pgo collect -o sale.prof -- java -jar app.jar sale
                """).succeeded();
        // 'even' and 'odd' overlap min(50, 25) + min(50, 75) = 75%.
        llvm("even", 1, 50, 50);
        llvm("odd", 1, 25, 75);
        llvm("edited", 2, 50, 50);
        llvm("empty", 1, 0, 0);
        for (int run = 0; run < 6; run++) {
            llvm("evens/" + run, 1, 5_000 + run, 5_000);
            llvm("odds/" + run, 1, 2_500 + run, 7_500);
        }
    }

    private static void llvm(String name, int hash, long first, long second) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, ":ir\nf\n" + hash + "\n2\n" + first + "\n" + second + "\n");
    }

    private static Pgo.Result run(String line) {
        return pgo.run((Object[]) line.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            even odd --min-overlap 75                   | 0 |
            even odd --min-overlap 75.1                 | 1 | the overlap is 75.00%, below --min-overlap 75.1
            even odd --min-overlap 75,1%                | 1 | below --min-overlap 75.1
            even odd --min-overlap 0.9%                 | 0 |
            sale.prof sale.prof --min-overlap 100       | 0 |
            even odd --fail-on skew                     | 0 |
            even edited --fail-on flips,SKEW            | 1 | 1 method is skewed
            weekday.prof sale.prof --fail-on flips      | 1 | would flip
            sale.prof sale.prof --fail-on flips         | 0 |
            evens odds --fail-on significant            | 1 | beyond noise
            evens evens --fail-on significant           | 0 |
            empty empty --min-overlap 0                 | 1 | empty is empty
            """)
    void gatesSetTheStatusAndLeaveTheReportWhole(String arguments, int status, String message) {
        Pgo.Result result = run("diff --format json " + arguments).exited(status);

        assertThat(result.json().has("overlap")).isTrue();
        if (message == null) {
            assertThat(result.err()).isEmpty();
        } else {
            assertThat(result.err()).contains(message);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dif even odd                       | Did you mean 'diff'?
            diff even odd --formt json         | Did you mean '--format'?
            diff even                          | Missing required parameter: 'B'
            show even odd                      | One argument too many: 'odd'
            diff even odd --format xml         | none of text, json, markdown, html
            diff even odd --min-overlap 101    | from 0 to 100
            diff even odd --min-overlap 0.95   | For 95%, write 95
            diff even odd --min-aligned-overlap 1 | For 100%, write 100
            diff even odd --fail-on significant | too few runs in even
            diff even empty --fail-on flips    | empty is empty
            diff even odd --min-overlap NaN    | from 0 to 100
            show even --top -1                 | not a number of entries
            show even --sources nowhere        | nowhere: no such folder
            show missing.prof                  | missing.prof
            show sale.prof --method Cart.totl  | no method matches 'Cart.totl'
            show sale.prof -o weekday.prof     | would take the place of a profile
            diff even odd -o odd               | would take the place of a profile
            diff even sale.prof                | toolchain
            stability even                     | even
            """)
    void mistakesGetOneLine(String arguments, String message) {
        assertThat(run(arguments).refused(message).err()).hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Checkout.charge                   | shop.Checkout.charge(Lshop/Cart;)J
            shop.Checkout.charge(Cart)        | shop.Checkout.charge(Lshop/Cart;)J
            Checkout.shipping(long, int)      | shop.Checkout.shipping(JI)J
            Shop.main(String[])               | shop.Shop.main([Ljava/lang/String;)V
            new Cart$Item(..)                 | shop.Cart$Item.<init>(IJI)V
            Shop static {}                    | shop.Shop.<clinit>()V
            """)
    void aMethodCanBeNamedAsAReportShowsIt(String typed, String name) {
        JsonNode methods = pgo.run("show", "sale.prof", "--format", "json", "--method", typed)
                .json()
                .get("methods");

        assertThat(methods).hasSize(1);
        assertThat(methods.at("/0/name").asText()).isEqualTo(name);
    }

    @Test
    void aPhaseGivesFiguresPerOperation() {
        JsonNode json = run("show weekday.prof#steady --per Checkout.charge --format json")
                .json();

        assertThat(json.at("/per/entries").asInt()).isEqualTo(20_000 - 5_000);
        assertThat(json.at("/memory/allocatedBytesPerOperation").asDouble()).isPositive();
    }

    @Test
    void theEndingOfTheOutputPicksTheFormatAndAFailureLeavesItAlone() throws IOException {
        assertThat(run("diff even odd -o out/report.MD").succeeded().out()).isEmpty();
        run("diff even missing -o out/report.MD").refused("missing");

        assertThat(Files.readString(folder.resolve("out/report.MD"))).startsWith("**A and B overlap 75.0%.");
    }

    @Test
    void aClosedPipeIsQuietAndKeepsTheGatesStatus() {
        String closed = "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe; ";

        assertThat(pgo.shell(closed + "pgo show sale.prof --format json >&4")).isEqualTo(new Pgo.Result(0, "", ""));
        pgo.shell(closed + "pgo diff even odd --min-overlap 90 >&4").exited(1);
    }

    @Test
    void aFullDiskIsNotQuiet() {
        assumeTrue(Files.exists(Path.of("/dev/full")), "needs /dev/full");

        pgo.shell("pgo diff even odd > /dev/full").refused("cannot write to standard output");
    }

    @Test
    void onlyATerminalGetsColourAndItsWidthIsKept() {
        assumeTrue(pgo.shell("script --version").out().contains("util-linux"), "needs util-linux's script");
        Pgo terminal = pgo.with("TERM", "xterm");
        String diff = "script -qec 'stty cols 70; pgo diff weekday.prof sale.prof %s' /dev/null";

        assertThat(terminal.shell(diff.formatted("")).succeeded().out()).contains("\033[");
        assertThat(terminal.shell(diff.formatted("| cat")).out())
                .contains("overlap")
                .doesNotContain("\033");
        assertThat(terminal.with("NO_COLOR", "1")
                        .shell(diff.formatted(""))
                        .out()
                        .lines())
                .hasSizeGreaterThan(20)
                .allMatch(line -> line.length() <= 70 && !line.contains("\033"));
    }

    @Test
    void completionOffersCommandsAndValues() {
        assertThat(pgo.shell("""
                        set +eu
                        source <(pgo completion)
                        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_pgo; echo $COMPREPLY; }
                        offer pgo stab
                        offer pgo diff --format mark
                        """).out()).isEqualTo("stability\nmarkdown\n");
    }
}
