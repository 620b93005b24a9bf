package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A name such as {@code System.Collections.Generic.List<int>.Add(int)}, perhaps with a result or assemblies after it. */
final class DotnetName extends SourceName {
    /** Roslyn's lambdas, state machines, closure classes and local functions. */
    private static final Pattern SERIAL =
            Pattern.compile("(>[bd]__|<>c__DisplayClass|<>c__|<>f__AnonymousType|\\|)\\d[\\d_]*+");

    /** The first of a lambda's two numbers is its method's place in the class. */
    private static final Pattern METHOD_SERIAL = Pattern.compile("(>b__(?=\\d++_)|>d__|<>c__DisplayClass|\\|)\\d++");

    DotnetName(String stored) {
        super(stored);
    }

    static boolean fits(String stored) {
        int open = stored.indexOf('(');
        return open > 0
                && stored.lastIndexOf('.', open) > 0
                && stored.charAt(open - 1) != '.'
                && !stored.contains("::")
                && !stored.contains("go.shape.")
                && stored.indexOf(')', open) > 0;
    }

    @Override
    public Syntax syntax() {
        return Syntax.DOTNET;
    }

    @Override
    String separator() {
        return ".";
    }

    @Override
    public String key() {
        return SERIAL.matcher(stored).replaceAll("$1");
    }

    @Override
    public String key(int detail) {
        return detail == 0 ? key() : METHOD_SERIAL.matcher(stored).replaceAll("$1");
    }

    @Override
    public boolean isNumbered() {
        return SERIAL.matcher(stored).find();
    }

    @Override
    Parts split() {
        int open = stored.indexOf('(');
        int close = stored.indexOf(')', open);
        List<String> scopes = new ArrayList<>(Brackets.split(stored.substring(0, open), "."));
        int last = scopes.size() - 1;
        if (last > 1 && scopes.get(last - 1).isEmpty()) {
            // The second dot of "..ctor" is part of the method's name.
            scopes.set(last - 1, "." + scopes.remove(last));
        }
        // An explicit implementation has its interface's name in its own: List<int>.System.IDisposable.Dispose.
        for (int i = 0; i < scopes.size() - 2; i++) {
            if (scopes.get(i).indexOf('<') >= 0 || scopes.get(i).indexOf('+') >= 0) {
                List<String> name = scopes.subList(i + 1, scopes.size());
                String joined = String.join(".", name);
                name.clear();
                scopes.add(joined);
            }
        }
        return scoped(stored, scopes, stored.substring(open + 1, close), stored.substring(close + 1));
    }
}
