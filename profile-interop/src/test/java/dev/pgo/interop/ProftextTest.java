package dev.pgo.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProftextTest extends Fixtures {
    @Test
    void readsUnsignedCountersAndEveryKindOfSite() {
        Profile profile = read(PROFTEXT);
        MethodProfile dispatch = method(profile, "dispatch");
        assertThat(profile.header().toolchain()).isEqualTo(Toolchain.LLVM);
        assertThat(names(profile)).containsExactly("dispatch", "lexer.c:on_word");
        assertThat(Long.toUnsignedString(dispatch.shape().schema())).isEqualTo("18446744073709551557");
        assertThat(dispatch.counts().values()).containsExactly(1200, 0, 1L << 63);
        assertThat(sites(dispatch))
                .containsExactly(
                        "receiver@0 _ZTV5Token=1200",
                        "callTarget@0",
                        "callTarget@1 ** External Symbol **=50 lexer.c:on_word=900 on_größe=250",
                        "value@0 16=70 8=30");
    }

    @Test
    void comesBackThroughAProfAsLlvmWroteIt() throws IOException {
        Path prof = folder.resolve("a.prof");
        Path text = folder.resolve("a.proftext");
        assertThat(ProfileOutput.to(prof).write(read(PROFTEXT))).isEmpty();
        assertThat(ProfileOutput.to(text).write(read(prof))).isEmpty();
        assertThat(Files.readString(text)).endsWith(PROFTEXT.substring(PROFTEXT.indexOf(":ir")));
    }

    @ParameterizedTest
    @CsvSource({
        "'', fe",
        ":IR|, ir",
        ":csir|:ir|, csir",
        ":instrument_loop_entries|:ir|:entry_first|, ir entry_first instrument_loop_entries",
        ":ir|:entry_first|:not_entry_first|, ir"
    })
    void flagsAreTheDialectAndAreWrittenBack(String flags, String dialect) {
        Profile profile = read(lines(flags + "f|0x1F|1|5|"));
        assertThat(profile.header().dialect()).isEqualTo(dialect);
        assertThat(profile.methods().get(0).shape().schema()).isEqualTo(31);
        Path copy = folder.resolve("copy.proftext");
        ProfileOutput.to(copy).write(profile);
        assertThat(read(copy)).isEqualTo(profile);
    }

    @Test
    void addsUpEqualRecordsAndKeepsOtherHashesApart() {
        assertThat(read(lines(":ir|f|1|2|5|6|f|2|1|9|f|1|2|10|20|")).methods())
                .extracting(method -> method.counts().values())
                .containsExactly(new long[] {15, 26}, new long[] {9});
    }

    @Test
    void saysThatItDropsTraces() {
        Profile profile = read(lines(":ir|:temporal_prof_traces|1|1|1|f,g,|f|1|1|5|$2|0x1d|0x0|$s4main3runyyF|2|1|7|"));
        assertThat(names(profile)).containsExactly("$s4main3runyyF", "f");
        assertThat(profile.header().notes().toString()).contains("temporal traces");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                ":ir|:shiny|; line 2: unknown flag ':shiny'",
                ":ir|f|hash|; line 3: expected the function's hash",
                ":ir|f|1|0|; line 4: 'f' has no counters",
                ":ir|f|1|1|-5|; line 5: expected a counter's value",
                ":ir|f|1|1|18446744073709551616|; line 5: expected a counter's value",
                ":ir|f|1|3|5|6||g|; line 8: expected a counter's value",
                ":ir|f|1|1|5|600|; line 6: expected a function's name or 1 to 3 value kinds",
                ":ir|f|1|999999999999|; line 4: the number of counters is 999999999999, past the limit",
                ":ir|f|1|1|5|1|7|; line 7: value kind 7 is unknown",
                ":ir|f|1|1|5|1|0|1|1|g|; line 10: expected VALUE:COUNT",
                ":ir|f|1|1|5|1|1|1|1|big:4|; line 10: expected a size",
                ":ir|f|1|1|5|f|1|2|5|6|; line 10: 'f' comes twice",
                ":ir|f|1|1|5|:ir|g|1|1|5|; line 6: expected a function's name"
            })
    void refusesAFaultByItsLine(String text, String message) {
        assertRefused(lines(text)).hasMessageContaining(message);
    }

    @Test
    void refusesEveryCutThatLeavesNoWholeFile() {
        int flagEnd = PROFTEXT.indexOf(":ir") + 3;
        for (int length = flagEnd; length < PROFTEXT.length(); length++) {
            String rest = PROFTEXT.substring(length);
            boolean whole = PROFTEXT.charAt(length - 1) == '\n'
                    && (length == flagEnd + 1 || rest.matches("(?s)(\n|# Num Value Kinds|lexer.c:on_word\n).*"));
            if (!whole) {
                assertRefused(PROFTEXT.substring(0, length)).message().containsPattern("line \\d+: .*cut short");
            }
        }
    }

    @Test
    void refusesANameThatIsNotUtf8() {
        assertRefused(PROFTEXT.getBytes(StandardCharsets.ISO_8859_1))
                .hasMessageContaining("line 21: the line is not UTF-8");
    }

    private static String lines(String text) {
        return text.replace('|', '\n');
    }
}
