package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.format.Dropped;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes an LLVM profile in the layout of {@code llvm-profdata merge --text}. */
final class ProftextWriter {
    static final String VALUE_KINDS = "# Num Value Kinds:";
    static final String BITMAP_BYTES = "# Num Bitmap Bytes:";

    private static final List<String> KIND_NAMES = List.of("IndirectCallTarget", "MemOPSize", "VTableTarget");

    private final Writer out;
    private final Dropped dropped;

    private ProftextWriter(Writer out, Dropped dropped) {
        this.out = out;
        this.dropped = dropped;
    }

    /** Writes the profile, and returns what it dropped. */
    static List<String> write(Profile profile, OutputStream stream) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        Dropped dropped = Dropped.withHeader(profile);
        ProftextWriter writer = new ProftextWriter(out, dropped);
        writer.flags(Dialect.flags(profile.header().dialect()));
        for (Function function : Functions.of(profile, dropped)) {
            writer.function(function);
        }
        out.flush();
        return dropped.phrases();
    }

    private void flags(long flags) throws IOException {
        for (String flag : Dialect.words(flags)) {
            if (flag.equals(Dialect.ENTRY_ONLY)) {
                dropped.add("the flag that only functions' entries were counted");
                continue;
            }
            if (flag.equals("ir") || flag.equals("csir")) {
                line(flag.equals("ir") ? "# IR level Instrumentation Flag" : "# CSIR level Instrumentation Flag");
            }
            line(":" + flag);
        }
    }

    private void function(Function function) throws IOException {
        String name = function.symbol();
        if (!fitsLine(name) || name.startsWith(":") || ProftextReader.isNumber(name)) {
            dropped.tally(1, "function", " with a name that the format cannot hold");
            return;
        }
        line(name);
        number("# Func Hash:", function.hash());
        number("# Num Counters:", function.size());
        line("# Counter Values:");
        for (int i = 0; i < function.size(); i++) {
            line(Long.toUnsignedString(function.counter(i)));
        }
        if (function.bitmap().length > 0) {
            line(BITMAP_BYTES);
            line("$" + function.bitmap().length);
            line("# Bitmap Byte Values:");
            for (byte bits : function.bitmap()) {
                line("0x" + Integer.toHexString(bits & 0xff));
            }
            line("");
        }
        if (function.kinds() > 0) {
            number(VALUE_KINDS, function.kinds());
        }
        for (int kind = 0; kind < function.sites().size(); kind++) {
            List<List<Function.Value>> sites = function.sites().get(kind);
            if (!sites.isEmpty()) {
                number("# ValueKind = IPVK_" + KIND_NAMES.get(kind) + ":", kind);
                number("# NumValueSites:", sites.size());
            }
            for (List<Function.Value> site : sites) {
                site(kind, site);
            }
        }
        line("");
    }

    private void site(int kind, List<Function.Value> values) throws IOException {
        line(Integer.toString(values.size()));
        for (Function.Value value : values) {
            String name = value.name();
            if (kind != ValueData.SIZES && value.key() == 0) {
                name = Symbols.EXTERNAL;
            } else if (Symbols.isUnnamed(name) || !fitsLine(name)) {
                name = Symbols.EXTERNAL;
                dropped.tally(1, "target", " in part: text needs a name, so they are written as external");
            }
            line(name + ":" + Long.toUnsignedString(value.count()));
        }
    }

    private static boolean fitsLine(String name) {
        return !name.isBlank() && name.strip().charAt(0) != '#' && name.indexOf('\n') < 0 && name.indexOf('\r') < 0;
    }

    private void number(String caption, long value) throws IOException {
        line(caption);
        line(Long.toUnsignedString(value));
    }

    private void line(String text) throws IOException {
        out.write(text);
        out.write('\n');
    }
}
