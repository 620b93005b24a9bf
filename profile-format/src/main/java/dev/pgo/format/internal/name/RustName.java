package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Rust symbol, such as {@code app.1f2e-cgu.0;_ZN3app4step17h0123456789abcdefE}. The unit in front and the hashes inside
 * change with the crate's version, so the key is the demangled path.
 */
final class RustName extends SourceName {
    private static final Pattern LEGACY = Pattern.compile("_ZN([\\w.$]+)17(h\\p{XDigit}{16})E(?:\\.[\\w.]*+)?");
    private static final Pattern ESCAPE = Pattern.compile("\\$(SP|BP|RF|LT|GT|LP|RP|C|u\\p{XDigit}{1,5})\\$|\\.\\.");
    private static final Map<String, String> ESCAPED =
            Map.of("SP", "@", "BP", "*", "RF", "&", "LT", "<", "GT", ">", "LP", "(", "RP", ")", "C", ",");
    private static final int MARK_LENGTH = 9;

    private final String text;
    private final String hash;

    private RustName(String stored, String text, String hash) {
        super(stored);
        this.text = text;
        this.hash = hash;
    }

    static @Nullable RustName parse(String stored, String symbol) {
        if (symbol.startsWith("_R")) {
            String text = RustV0.demangle(symbol);
            return text == null ? null : new RustName(stored, text, "");
        }
        Matcher legacy = symbol.contains("17h") ? LEGACY.matcher(symbol) : null;
        if (legacy == null || !legacy.matches()) {
            return null;
        }
        String text = legacyPath(legacy.group(1));
        return text == null ? null : new RustName(stored, text, legacy.group(2));
    }

    /** Reads segments that each have their length in front. */
    private static @Nullable String legacyPath(String mangled) {
        List<String> segments = new ArrayList<>();
        int at = 0;
        while (at < mangled.length()) {
            int length = 0;
            while (at < mangled.length() && length < mangled.length() && Character.isDigit(mangled.charAt(at))) {
                length = 10 * length + mangled.charAt(at++) - '0';
            }
            if (length == 0 || length > mangled.length() - at) {
                return null;
            }
            String segment = mangled.substring(mangled.startsWith("_$", at) ? at + 1 : at, at + length);
            segments.add(
                    ESCAPE.matcher(segment).replaceAll(found -> Matcher.quoteReplacement(unescape(found.group(1)))));
            at += length;
        }
        return String.join("::", segments);
    }

    private static String unescape(@Nullable String code) {
        if (code == null) {
            return "::";
        }
        String known = ESCAPED.get(code);
        return known != null ? known : Character.toString(Integer.parseInt(code.substring(1), 16));
    }

    @Override
    public Syntax syntax() {
        return Syntax.RUST;
    }

    @Override
    String separator() {
        return "::";
    }

    @Override
    public String key() {
        return text;
    }

    @Override
    public boolean isNumbered() {
        return false;
    }

    @Override
    String mark() {
        return hash.isEmpty() ? checksum() : hash.substring(0, MARK_LENGTH);
    }

    @Override
    Parts split() {
        List<String> scopes = new ArrayList<>();
        for (String segment : Brackets.split(text, "::")) {
            // Type arguments and closures stay with what they belong to.
            boolean arguments = segment.startsWith("<") && !segment.startsWith("<impl ");
            if (!scopes.isEmpty() && (arguments || segment.startsWith("{"))) {
                int last = scopes.size() - 1;
                scopes.set(last, scopes.get(last) + (arguments ? "" : "::") + segment);
            } else {
                scopes.add(segment);
            }
        }
        Parts parts = scoped(text, scopes, null, "");
        if (!parts.group().isEmpty() || !parts.type().startsWith("<")) {
            return parts;
        }
        // An implementation belongs in the module of its type.
        List<String> type = Brackets.split(sides(parts.type()).get(0).replaceFirst("^[&*](mut |const )?", ""), "::");
        String group = String.join("::", type.subList(0, type.size() - 1));
        return new Parts(text, group, parts.type(), parts.name(), null, "");
    }

    /** Returns the type of {@code <Type>}, or the type and the trait of {@code <Type as Trait>}. */
    private static List<String> sides(String type) {
        boolean bracketed = type.startsWith("<") && type.endsWith(">");
        return bracketed ? Brackets.split(type.substring(1, type.length() - 1), " as ") : List.of(type);
    }

    @Override
    public String owner() {
        return simpleOwner().startsWith("<") ? simpleOwner() : super.owner();
    }

    @Override
    String shorten(String part, Form form) {
        List<String> sides = sides(part);
        return super.shorten(form == Form.BRIEFEST || sides.size() == 1 ? sides.get(0) : part, form);
    }

    @Override
    List<String> heads() {
        List<String> heads = super.heads();
        for (String side : sides(simpleOwner())) {
            heads.add(Brackets.withoutArguments(join(side, simpleName())));
            heads.add(join(shorten(side, Form.BRIEF), shorten(simpleName(), Form.BRIEF)));
        }
        return heads;
    }
}
