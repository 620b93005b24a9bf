package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.interop.internal.common.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** What a file is, told by its first bytes. */
enum Format {
    PROF,
    GZIP,
    ZIP,
    ASSEMBLY,
    LLVM_BINARY,
    PROFTEXT,
    JSON,
    UNKNOWN;

    /** How many bytes to look at. */
    static final int HEAD = 1 << 16;

    private static final Pattern LLVM_MAGIC = Pattern.compile("\u00fflprof[irR]\u0081|\u0081[rR]forpl\u00ff");
    private static final Pattern LLVM_FLAG = Pattern.compile(
            "(?i):(ir|fe|csir|(not_)?entry_first|instrument_loop_entries|single_byte_coverage|temporal_prof_traces)");
    private static final Pattern LLVM_NUMBER = Pattern.compile("\\d+|0[xX]\\p{XDigit}+");

    static Format of(byte[] head) throws IOException {
        String magic = new String(head, 0, Math.min(head.length, Long.BYTES), StandardCharsets.ISO_8859_1);
        if (ProfileReader.recognises(head)) {
            return PROF;
        }
        if (magic.startsWith("\u001f\u008b")) {
            return GZIP;
        }
        if (magic.startsWith("PK\3\4") || magic.startsWith("PK\5\6")) {
            return ZIP;
        }
        if (LLVM_MAGIC.matcher(magic).matches()) {
            return LLVM_BINARY;
        }
        String text = text(head);
        if (text.stripLeading().startsWith("{")) {
            return JSON;
        }
        if (startsLikeProftext(text)) {
            return PROFTEXT;
        }
        return magic.startsWith("MZ") ? ASSEMBLY : UNKNOWN;
    }

    static String text(byte[] head) throws IOException {
        StringWriter text = new StringWriter();
        Text.decode(new ByteArrayInputStream(head)).transferTo(text);
        return text.toString();
    }

    /** It starts with a flag, or with a name, a hash and a number of counters. */
    private static boolean startsLikeProftext(String text) {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .limit(3)
                .toList();
        return (!lines.isEmpty() && LLVM_FLAG.matcher(lines.get(0)).matches())
                || (lines.size() == 3
                        && !LLVM_NUMBER.matcher(lines.get(0)).matches()
                        && lines.subList(1, 3).stream().allMatch(LLVM_NUMBER.asMatchPredicate()));
    }
}
