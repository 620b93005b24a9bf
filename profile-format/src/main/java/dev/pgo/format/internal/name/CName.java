package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A C or C++ symbol. LLVM puts the source file before a static one: {@code vm.c;run}, or before version 18 {@code vm.c:run}. */
final class CName extends SourceName {
    private static final Pattern SYMBOL = Pattern.compile("[\\w.$]++");

    /** What link-time optimisation and {@code -funique-internal-linkage-names} add: hashes of the module and its path. */
    private static final Pattern HASH = Pattern.compile("\\.(?:llvm|__uniq)\\.\\d++");

    private static final Pattern OPERATOR = Pattern.compile("(?<=^|::| )operator\\b");

    private final int symbolStart;

    CName(String stored) {
        super(stored);
        int end = Math.max(
                stored.lastIndexOf(';'),
                stored.contains("::") || stored.indexOf('.') < 0 ? -1 : stored.lastIndexOf(':'));
        boolean prefixed = end > 0
                && SYMBOL.matcher(stored).region(end + 1, stored.length()).matches();
        symbolStart = prefixed ? end + 1 : 0;
    }

    String symbol() {
        return stored.substring(symbolStart);
    }

    @Override
    public Syntax syntax() {
        return Syntax.C;
    }

    @Override
    String separator() {
        return "::";
    }

    @Override
    public String path() {
        return stored.substring(0, Math.max(0, symbolStart - 1));
    }

    private String file(int folders) {
        String path = path().replace('\\', '/');
        int start = path.length();
        for (int i = 0; i <= folders && start >= 0; i++) {
            start = path.lastIndexOf('/', start - 1);
        }
        return path.substring(start + 1);
    }

    @Override
    public String key() {
        return key(0);
    }

    @Override
    public String key(int detail) {
        String symbol =
                symbol().indexOf('.') < 0 ? symbol() : HASH.matcher(symbol()).replaceAll("");
        return symbolStart == 0 ? symbol : file(detail) + ";" + symbol;
    }

    @Override
    public boolean isNumbered() {
        return false;
    }

    @Override
    public String group() {
        return super.group().isEmpty() ? path() : super.group();
    }

    @Override
    String form(Form form) {
        boolean withFile = form == Form.UNQUALIFIED && symbolStart > 0;
        return withFile ? file(0) + ";" + super.form(form) : super.form(form);
    }

    @Override
    List<String> heads() {
        List<String> heads = super.heads();
        heads.add(symbol());
        heads.add(key());
        return heads;
    }

    @Override
    Parts split() {
        String text = CxxFilter.demangle(symbol());
        String full = stored.substring(0, symbolStart) + text;
        // A clone's suffix comes back as " (.cold)" or " [clone .cold]".
        int clone = text.indexOf(" (.");
        int close = text.lastIndexOf(')', clone < 0 ? text.length() : clone);
        int open = close < 0 || text.indexOf("::", close) >= 0 ? -1 : Brackets.opening(text, close);
        List<String> scopes = open <= 0 ? Brackets.split(text, "::") : scopes(text.substring(0, open));
        return open <= 0
                ? scoped(full, scopes, null, "")
                : scoped(full, scopes, text.substring(open + 1, close), text.substring(close + 1));
    }

    /** Splits what stands before the parameters, leaving out the result's type that a template has in front. */
    private static List<String> scopes(String head) {
        int operator = head.length();
        for (Matcher found = OPERATOR.matcher(head); found.find(); ) {
            // An operator's brackets need not balance. One that parameters and a scope follow is not this function.
            if (head.indexOf(")::", found.end()) < 0 && head.indexOf("const::", found.end()) < 0) {
                operator = found.start();
                break;
            }
        }
        List<String> words = Brackets.split(head.substring(0, operator).replace(" const::", "::"), " ");
        List<String> scopes = new ArrayList<>(Brackets.split(words.get(words.size() - 1), "::"));
        scopes.set(scopes.size() - 1, scopes.get(scopes.size() - 1) + head.substring(operator));
        return scopes;
    }
}
