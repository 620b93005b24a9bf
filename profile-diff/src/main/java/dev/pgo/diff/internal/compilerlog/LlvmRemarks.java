package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions.Observation.Kind;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads LLVM's optimisation remarks: the YAML records, or the lines of clang's {@code -Rpass} and rustc's {@code
 * -Cremark}. A record's arguments, joined, are the sentence that such a line has.
 */
final class LlvmRemarks {
    private static final Set<String> PASSES = Set.of("inline", "pgo-icall-prom", "pgo-memop-opt");
    private static final int LONGEST_RECORD = 1 << 18;

    private static final Pattern PRINTED =
            Pattern.compile(":(\\d{1,9}):(\\d{1,9})(?:: remark| [a-z-]+ \\((?:success|missed)\\)): ");
    private static final Pattern LOCATION = Pattern.compile("File: +(.+), +Line: +(\\d{1,9}), +Column: +(\\d{1,9})");
    private static final Pattern INLINING =
            Pattern.compile("'([^']+)' ((?:is )?not )?inlined into '([^']+)'(?: with | because |: )?");
    private static final Pattern PROMOTION =
            Pattern.compile("(?:Promote|(Cannot) promote) indirect call to (\\S+) with (count (?:of )?(\\d+).*)");
    private static final Pattern SIZES =
            Pattern.compile("optimized (\\w+) with (count \\d+ out of (\\d+) for (\\d{1,2}).*)");
    private static final Pattern TRAILER = Pattern.compile(" at callsite | \\(hotness: | \\[-Rpass");
    private static final Pattern HOTNESS = Pattern.compile("\\(hotness: (\\d+)\\)");

    private final Consumer<Remark> into;
    private final StringBuilder sentence = new StringBuilder();
    private final StringBuilder location = new StringBuilder();
    private boolean inRecord;
    private boolean wanted;
    private boolean found;
    private String function = "";

    private LlvmRemarks(Consumer<Remark> into) {
        this.into = into;
    }

    static void read(Path log, Consumer<Remark> into) {
        LlvmRemarks reader = new LlvmRemarks(into);
        for (Path file : LogFiles.find(log, ".yaml", ".yml", ".log")) {
            LogFiles.forEachLine(file, reader::line);
            if (reader.inRecord) {
                throw new ProfileException(
                        file + ": it ends inside a record", "Let the build finish, and then compare its log.");
            }
        }
        if (!reader.found) {
            throw new ProfileException(
                    log + ": it has none of LLVM's remarks on inlining, indirect calls or copies",
                    "Build with clang -O2 -fsave-optimization-record and name the .opt.yaml file or its folder, or"
                            + " save the standard error of rustc -O -Cremark=all -Cdebuginfo=1.");
        }
    }

    private void line(String line) {
        if (line.startsWith("--- !")) {
            inRecord = true;
            wanted = false;
        } else if (!inRecord) {
            printed(line);
        } else if (line.startsWith("Pass:")) {
            wanted = PASSES.contains(value(line));
            found |= wanted;
            sentence.setLength(0);
            location.setLength(0);
        } else if (line.startsWith("...")) {
            inRecord = false;
            if (wanted) {
                endRecord();
            }
        } else if (wanted && sentence.length() + location.length() < LONGEST_RECORD) {
            field(line);
        }
    }

    private void field(String line) {
        if (line.startsWith("  - ")) {
            sentence.append(value(line));
        } else if (line.startsWith("Function:")) {
            function = value(line);
        } else if (line.startsWith("Hotness:")) {
            location.append("(hotness: ").append(value(line)).append(')');
        } else if (line.startsWith("DebugLoc:") || (line.startsWith(" ") && sentence.isEmpty())) {
            // A long location goes on in the next line.
            location.append(line);
        }
    }

    private void endRecord() {
        Matcher place = LOCATION.matcher(location);
        double hotness = hotness(location);
        if (place.find()) {
            String file = unquoted(place.group(1));
            remark(sentence.toString(), function, file, place.group(2), place.group(3), hotness);
        } else {
            remark(sentence.toString(), function, "", "0", "0", hotness);
        }
    }

    private void printed(String line) {
        Matcher place = PRINTED.matcher(line);
        if (place.find()) {
            String file = line.substring(line.startsWith("note: ") ? "note: ".length() : 0, place.start());
            remark(line.substring(place.end()), "", file, place.group(1), place.group(2), hotness(line));
        }
    }

    private void remark(String text, String within, String file, String line, String column, double hotness) {
        Matcher trailer = TRAILER.matcher(text);
        String said = trailer.find() ? text.substring(0, trailer.start()) : text;
        Matcher inlining = INLINING.matcher(said);
        Matcher promotion = PROMOTION.matcher(said);
        Matcher sizes = SIZES.matcher(said);
        Kind kind;
        String caller = within;
        String callee;
        boolean done = true;
        String reason;
        double count = hotness;
        int versions = 1;
        if (inlining.lookingAt()) {
            kind = Kind.INLINE;
            caller = inlining.group(3);
            callee = inlining.group(1);
            done = inlining.group(2) == null;
            reason = said.substring(inlining.end());
        } else if (promotion.matches()) {
            kind = Kind.PROMOTE;
            callee = promotion.group(2);
            done = promotion.group(1) == null;
            reason = promotion.group(3);
            count = Double.parseDouble(promotion.group(4));
        } else if (sizes.matches()) {
            kind = Kind.VALUE;
            callee = sizes.group(1);
            reason = sizes.group(2);
            count = Double.parseDouble(sizes.group(3));
            versions = Integer.parseInt(sizes.group(4));
        } else {
            return;
        }
        found = true;
        int callsite = text.indexOf(" at callsite ");
        int end = text.indexOf(';', callsite);
        int copy = callsite < 0 || end < 0 ? 0 : text.substring(callsite, end).hashCode();
        for (int version = 0; version < versions; version++) {
            into.accept(new Remark(
                    kind,
                    caller,
                    callee,
                    LogFiles.baseName(file),
                    Integer.parseInt(line),
                    Integer.parseInt(column),
                    copy + version,
                    done,
                    reason.replaceFirst("^\\((.*?)\\)", "$1"),
                    count));
        }
    }

    private static double hotness(CharSequence text) {
        Matcher hotness = HOTNESS.matcher(text);
        return hotness.find() ? Double.parseDouble(hotness.group(1)) : Double.NaN;
    }

    private static String value(String line) {
        return unquoted(line.substring(line.indexOf(':') + 1).strip());
    }

    private static String unquoted(String scalar) {
        boolean quoted = scalar.length() > 1 && (scalar.startsWith("'") || scalar.startsWith("\""));
        return quoted ? scalar.substring(1, scalar.length() - 1).replace("''", "'") : scalar;
    }
}
