package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A name such as {@code acme.com/shop.(*Cart[go.shape.int]).Total.func1}. */
final class GoName extends SourceName {
    /** Closures, nested ones, the wrappers of {@code go} and {@code defer}, loop bodies and initialisers. */
    private static final Pattern SERIAL = Pattern.compile("(\\.func|\\.gowrap|\\.deferwrap|-range|\\.)\\d++(?=[.-]|$)");

    /** What C compilers put after a dot. */
    private static final Pattern C_SUFFIX =
            Pattern.compile("[\\w$]*+\\.(?:\\d|(?:llvm|__uniq|part|isra|constprop|omp_outlined)\\.|cold(?:\\.|$))");

    GoName(String stored) {
        super(stored);
    }

    static boolean fits(String stored) {
        return stored.indexOf('.') > 0
                && !stored.contains("::")
                && !C_SUFFIX.matcher(stored).lookingAt();
    }

    @Override
    public Syntax syntax() {
        return Syntax.GO;
    }

    @Override
    String separator() {
        return ".";
    }

    /** Returns where the package's last folder starts. Type arguments hold slashes of their own. */
    private int lastFolder() {
        int arguments = stored.indexOf('[');
        return stored.lastIndexOf('/', arguments < 0 ? stored.length() : arguments) + 1;
    }

    @Override
    public String key() {
        int start = lastFolder();
        return stored.substring(0, start)
                + SERIAL.matcher(stored.substring(start)).replaceAll("$1");
    }

    @Override
    public String key(int detail) {
        return detail == 0 ? key() : stored;
    }

    @Override
    public boolean isNumbered() {
        return key().length() != stored.length();
    }

    @Override
    Parts split() {
        int start = lastFolder();
        List<String> scopes = Brackets.split(stored.substring(start), ".");
        if (scopes.size() == 1) {
            return Parts.whole(stored, "", stored);
        }
        boolean method =
                scopes.size() > 2 && !SERIAL.matcher("." + scopes.get(2)).lookingAt();
        String name = String.join(".", scopes.subList(method ? 2 : 1, scopes.size()));
        return new Parts(
                stored, stored.substring(0, start) + scopes.get(0), method ? scopes.get(1) : "", name, null, "");
    }

    /** Go's own tools keep the package's name, without its folders. */
    @Override
    String form(Form form) {
        if (form == Form.FULL || group().isEmpty()) {
            return stored;
        }
        String brief = stored.substring(lastFolder());
        return form == Form.UNQUALIFIED ? brief.replace("go.shape.", "") : withoutArguments(brief, "[...]");
    }

    @Override
    List<String> heads() {
        String type = withoutArguments(simpleOwner(), "");
        String name = withoutArguments(simpleName(), "");
        String plain = join(type.replace("(*", "").replace(")", ""), name);
        String folder = group().substring(Math.min(group().length(), lastFolder()));
        return new ArrayList<>(List.of(name, plain, join(type, name), join(folder, plain), join(group(), plain)));
    }

    private static String withoutArguments(String text, String instead) {
        int open = text.indexOf('[');
        int close = text.lastIndexOf(']');
        return open < 0 || close < open ? text : text.substring(0, open) + instead + text.substring(close + 1);
    }
}
