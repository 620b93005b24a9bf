package dev.pgo.interop.internal.llvm;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.internal.bytes.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Reads LLVM's instrumentation text. A function's hash is its schema, a counter's index its offset, and a site's index
 * among those of its kind its key. The header's flags, such as {@code ir entry_first}, are the dialect.
 */
final class ProftextReader {
    private static final Pattern FLAG = Pattern.compile(
            "(?i):(ir|fe|csir|(not_)?entry_first|instrument_loop_entries|single_byte_coverage|temporal_prof_traces)");
    private static final Pattern NUMBER = Pattern.compile("\\d+|0[xX]\\p{XDigit}+");
    private static final Pattern CAPTION = Pattern.compile("(?m)^(:|# Func Hash)");

    private final Lines lines;
    private final Extras extras = new Extras();
    private long flags;

    private ProftextReader(Lines lines) {
        this.lines = lines;
    }

    /** Returns whether a text starts with a flag, or with a name, a hash and a number of counters. */
    static boolean recognises(String text) {
        List<String> start = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .limit(3)
                .toList();
        return (!start.isEmpty() && FLAG.matcher(start.get(0)).matches())
                || (start.size() == 3
                        && !NUMBER.matcher(start.get(0)).matches()
                        && start.subList(1, 3).stream().allMatch(NUMBER.asMatchPredicate()));
    }

    /** Returns whether a text has a flag or a caption that only a {@code .proftext} would. */
    static boolean hasCaptions(String text) {
        return CAPTION.matcher(text).find();
    }

    static Profile read(String name, Reader in) throws IOException {
        return new ProftextReader(new Lines(name, in)).profile();
    }

    private Profile profile() throws IOException {
        if (lines.peek().isEmpty()) {
            throw lines.atEnd("the file holds only comments and empty lines");
        }
        readFlags();
        Map<MethodShape, MethodProfile> methods = new TreeMap<>();
        while (!lines.peek().isEmpty()) {
            MethodProfile method = function();
            methods.merge(method.shape(), method, this::sum);
        }
        extras.versions(IndexedVersion.facts(
                0, 0, flags, () -> methods.keySet().stream().mapToLong(MethodShape::schema)));
        return Profile.of(extras.header(flags, ".proftext"), methods.values(), List.of());
    }

    private void readFlags() throws IOException {
        while (lines.peek().startsWith(":")) {
            String flag = lines.next("a flag").substring(1).toLowerCase(Locale.ROOT);
            if (!FLAG.matcher(":" + flag).matches()) {
                throw lines.fault("unknown flag " + Text.quote(":" + flag));
            }
            switch (flag) {
                case "not_entry_first" -> flags &= ~Dialect.flags("entry_first");
                case "temporal_prof_traces" -> skipTraces();
                default -> flags |= Dialect.flags(flag);
            }
        }
    }

    private void skipTraces() throws IOException {
        int traces = lines.size("the number of temporal traces");
        lines.number("the size of the trace stream");
        for (int i = 0; i < traces; i++) {
            lines.number("a trace's weight");
            lines.next("a trace's functions");
        }
        extras.unread.add("its temporal traces");
    }

    private MethodProfile function() throws IOException {
        String name = lines.next("a function's name");
        if (isNumber(name) || name.startsWith(":")) {
            throw lines.fault("expected a function's name, but found " + Text.quote(name));
        }
        long hash = lines.number("the function's hash");
        int size = lines.size("the number of counters");
        if (size == 0) {
            throw lines.fault(Text.quote(name) + " has no counters");
        }
        LongStream.Builder counters = LongStream.builder();
        for (int i = 0; i < size; i++) {
            counters.add(lines.number("a counter's value"));
        }
        // Swift's function names start with a dollar too.
        boolean hasBitmap = lines.peek().startsWith("$")
                && isNumber(lines.peek().substring(1).strip());
        byte[] bitmap = hasBitmap ? bitmap() : new byte[0];
        SortedMap<Site, Histogram> sites = new TreeMap<>();
        if (isNumber(lines.peek())) {
            readSites(sites);
        }
        String stored = ContextSensitive.name(name, hash, (flags & Dialect.CONTEXT_SENSITIVE) != 0);
        MethodShape shape = MethodShape.ofCounters(stored, hash, size, List.copyOf(sites.keySet()));
        if (bitmap.length > 0) {
            extras.bitmap(shape, bitmap);
        }
        long[] values = counters.build().toArray();
        values[0] = extras.firstCounter(shape, values[0]);
        return new MethodProfile(Counts.of(shape, values, List.copyOf(sites.values())));
    }

    private byte[] bitmap() throws IOException {
        String what = "the number of bitmap bytes";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int left = lines.size(lines.next(what).substring(1).strip(), what); left > 0; left--) {
            bytes.write((int) lines.number("a bitmap byte"));
        }
        return bytes.toByteArray();
    }

    private void readSites(Map<Site, Histogram> sites) throws IOException {
        long kinds = lines.number("the number of value kinds");
        if (kinds < 1 || kinds > ValueData.KINDS.size()) {
            throw lines.fault("expected a function's name or 1 to 3 value kinds, but found the number "
                    + Long.toUnsignedString(kinds));
        }
        Set<SiteKind> seen = EnumSet.noneOf(SiteKind.class);
        for (long i = 0; i < kinds; i++) {
            long number = lines.number("a value kind");
            if (number < 0 || number >= ValueData.KINDS.size() || !seen.add(ValueData.KINDS.get((int) number))) {
                throw lines.fault("value kind " + Long.toUnsignedString(number) + " is unknown or comes twice");
            }
            SiteKind kind = ValueData.KINDS.get((int) number);
            for (int site = 0, size = lines.size("the number of value sites"); site < size; site++) {
                sites.put(Site.at(kind, site), histogram(kind));
            }
        }
    }

    private Histogram histogram(SiteKind kind) throws IOException {
        List<Histogram.Value> values = new ArrayList<>();
        int externals = 0;
        for (int left = lines.size("the number of a site's values"); left > 0; left--) {
            String line = lines.next("a site's value");
            // Names may hold colons, as in file.c:function.
            int colon = line.lastIndexOf(':');
            if (colon <= 0) {
                throw lines.fault("expected VALUE:COUNT, but found " + Text.quote(line));
            }
            String value = line.substring(0, colon).strip();
            if (kind != SiteKind.VALUE && value.equals(Symbols.EXTERNAL)) {
                value = Symbols.external(++externals);
            }
            values.add(new Histogram.Value(
                    kind == SiteKind.VALUE ? Long.toUnsignedString(lines.parse(value, "a size")) : value,
                    lines.parse(line.substring(colon + 1).strip(), "a value's count")));
        }
        return values.isEmpty() ? Histogram.EMPTY : new Histogram(values, 0);
    }

    /** Adds up two records of one name and hash, as llvm-profdata does. */
    private MethodProfile sum(MethodProfile first, MethodProfile second) {
        if (!first.shape().equals(second.shape())) {
            throw lines.fault(Text.quote(first.name()) + " comes twice with one hash, but other counters or sites");
        }
        return new MethodProfile(new MethodProfile(List.of(first.counts(), second.counts())).counts());
    }

    static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
