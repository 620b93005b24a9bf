package dev.pgo.interop.internal.afdo;

import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.bytes.Text;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.llvm.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the text form. A function starts with {@code NAME:TOTAL:HEAD}. Below it, indented by one space a level, stand
 * lines as {@code LINE[.DISCRIMINATOR]: COUNT [TARGET:COUNT]...} and inlined calls as {@code LINE[.DISCRIMINATOR]:
 * NAME:TOTAL}. A name that was not mangled may hold colons and spaces.
 */
final class TextReader {
    private static final Pattern FUNCTION = Pattern.compile("([^\\s\\d].*):(\\d++):(\\d++)\\s*+");
    private static final Pattern LOCATION = Pattern.compile("(\\d++)(?:\\.(\\d++))?: ++");
    private static final Pattern TARGET_COUNT = Pattern.compile(":(\\d++)(?: ++|$)");
    private static final String VTABLES = "vtables ";

    private final String file;
    private final Lines lines;
    private final Contents contents = new Contents();
    private final Map<String, String> names = new HashMap<>();
    // The function and the inlined calls that the next line may belong to, by depth.
    private final List<Node> open = new ArrayList<>();

    private TextReader(Input input) throws IOException {
        file = input.name();
        lines = new Lines(file, Text.decode(input.in()));
    }

    /** Returns whether a text starts with functions, one of which has a body. */
    static boolean recognises(String text) {
        boolean started = false;
        for (String line : (Iterable<String>) text.lines()::iterator) {
            String content = line.strip();
            if (FUNCTION.matcher(line).matches() && !content.startsWith("#")) {
                started = true;
            } else if (!content.isEmpty() && !content.startsWith("#")) {
                return started
                        && line.startsWith(" ")
                        && (content.startsWith("!") || LOCATION.matcher(content).lookingAt());
            }
        }
        return false;
    }

    static Profile read(Input input) throws IOException {
        TextReader reader = new TextReader(input);
        do {
            reader.readLine();
        } while (!reader.lines.peek().isEmpty());
        reader.contents.set(Contents.TEXT, true);
        return reader.contents.toProfile();
    }

    private void readLine() throws IOException {
        String line = lines.next("the first function");
        String indent = lines.indent();
        if (indent.isEmpty()) {
            readFunction(line);
            return;
        }
        if (line.startsWith("!")) {
            throw (line.startsWith("!CFGChecksum")
                            ? Variant.PROBES
                            : line.startsWith("!Flat") ? Variant.FLAT_MARKS : Variant.CONTEXTS)
                    .refusal(file);
        }
        if (indent.length() > open.size() || indent.contains("\t")) {
            throw lines.fault(
                    "the line is not indented by one space for each function or inlined call that it lies in");
        }
        Matcher location = LOCATION.matcher(line);
        if (!location.lookingAt()) {
            throw lines.fault("expected LINE: COUNT or LINE: NAME:TOTAL, but found " + Text.quote(line));
        }
        open.subList(indent.length(), open.size()).clear();
        // A line and its call targets take the last two levels.
        if (open.size() + 1 > Place.MAX_DEPTH) {
            throw lines.fault(BinaryForm.TOO_DEEP);
        }
        readBody(
                small(location.group(1), "a line"),
                location.group(2) == null ? 0 : small(location.group(2), "a discriminator"),
                line.substring(location.end()));
    }

    private void readFunction(String line) {
        Matcher function = FUNCTION.matcher(line);
        if (!function.matches()) {
            throw lines.fault("expected a function as NAME:TOTAL:HEAD, but found " + Text.quote(line));
        }
        if (line.startsWith("[")) {
            throw Variant.CONTEXTS.refusal(file);
        }
        open.clear();
        open.add(contents.add(name(function.group(1)), count(function.group(2)), count(function.group(3))));
    }

    private void readBody(int line, int discriminator, String rest) {
        Node within = open.get(open.size() - 1);
        if (rest.startsWith(VTABLES)) {
            throw Variant.VTABLES.refusal(file);
        }
        if (!Character.isDigit(rest.charAt(0))) {
            int colon = rest.lastIndexOf(':');
            long total = count(rest.substring(colon + 1));
            open.add(within.add(line, discriminator, name(rest.substring(0, Math.max(0, colon))), total));
            return;
        }
        String[] parts = rest.split(" +", 2);
        Node sampled = within.add(line, discriminator, "", count(parts[0]));
        String targets = parts.length == 1 ? "" : parts[1];
        Matcher end = TARGET_COUNT.matcher(targets);
        for (int at = 0; at < targets.length(); at = end.end()) {
            if (!end.find()) {
                throw lines.fault(
                        "expected a call target as NAME:COUNT, but found " + Text.quote(targets.substring(at)));
            }
            sampled.addTarget(name(targets.substring(at, end.start())), count(end.group(1)));
        }
    }

    /** Returns one string for all uses of a name, which recur in every inlined copy. */
    private String name(String name) {
        if (name.isEmpty() || name.contains("\0")) {
            throw lines.fault("a function has no name, or one with a NUL");
        }
        return names.computeIfAbsent(name, same -> same);
    }

    private long count(String text) {
        return lines.parse(text, "a count");
    }

    private int small(String text, String what) {
        long number = lines.parse(text, what);
        if (number >>> Integer.SIZE != 0) {
            throw lines.fault(text + " is too large for " + what);
        }
        return (int) number;
    }
}
