package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name that reads as source does, once it is demangled: scopes, a name and perhaps parameters. */
abstract sealed class SourceName extends MethodName permits CName, DotnetName, GoName, RustName {
    /**
     * A name taken apart.
     *
     * @param full the whole as source would show it
     * @param type the innermost scope, with its type arguments, or empty
     * @param parameters the text between the parentheses, or null if there are none
     * @param tail what follows them
     */
    record Parts(
            String full,
            String group,
            String type,
            String name,
            @Nullable String parameters,
            String tail) {
        static Parts whole(String full, String group, String name) {
            return new Parts(full, group, "", name, null, "");
        }
    }

    private @Nullable Parts parts;

    SourceName(String stored) {
        super(stored);
    }

    static MethodName parse(String stored) {
        CName symbol = new CName(stored);
        MethodName name = RustName.parse(stored, symbol.symbol());
        if (name == null && symbol.path().isEmpty() && !stored.startsWith("_Z")) {
            name = DotnetName.fits(stored) ? new DotnetName(stored) : GoName.fits(stored) ? new GoName(stored) : null;
        }
        return name == null ? symbol : name;
    }

    abstract Parts split();

    /** Returns what stands between two scopes. */
    abstract String separator();

    final Parts parts() {
        Parts known = parts;
        if (known == null) {
            known = split();
            parts = known;
        }
        return known;
    }

    @Override
    public String group() {
        return parts().group;
    }

    @Override
    public String owner() {
        return parts().type.isEmpty() ? "" : join(parts().group, parts().type);
    }

    @Override
    public String simpleOwner() {
        return parts().type;
    }

    @Override
    public String simpleName() {
        return parts().name;
    }

    @Override
    public @Nullable List<String> parameters() {
        String list = parts().parameters;
        return list == null ? null : Brackets.items(list);
    }

    @Override
    String form(Form form) {
        Parts own = parts();
        if (form == Form.FULL) {
            return own.full;
        }
        String head = join(shorten(own.type, form), shorten(own.name, form));
        if (own.parameters == null) {
            return head;
        }
        String list = form == Form.BRIEFEST && !own.parameters.isEmpty() ? ".." : shorten(own.parameters, form);
        return head + "(" + list + ")" + (form == Form.UNQUALIFIED ? shorten(own.tail, form) : "");
    }

    /** Takes the packages off every type in a text, and for the brief forms their arguments too. */
    String shorten(String text, Form form) {
        return Brackets.unqualified(form == Form.UNQUALIFIED ? text : Brackets.withoutArguments(text), separator());
    }

    @Override
    List<String> heads() {
        Parts own = parts();
        String whole = join(own.group, join(own.type, own.name));
        List<String> heads = new ArrayList<>(List.of(whole, Brackets.withoutArguments(whole)));
        heads.add(join(own.type, own.name));
        for (Form form : List.of(Form.UNQUALIFIED, Form.BRIEF, Form.BRIEFEST)) {
            heads.add(join(shorten(own.type, form), shorten(own.name, form)));
        }
        if (syntax() != Syntax.DOTNET) {
            heads.add(Brackets.withoutArguments(own.name));
        }
        return heads;
    }

    final String join(String outer, String inner) {
        return outer.isEmpty() ? inner : outer + separator() + inner;
    }

    /** Makes the parts of scopes whose last is the name. */
    final Parts scoped(String full, List<String> scopes, @Nullable String parameters, String tail) {
        int last = scopes.size() - 1;
        String group = String.join(separator(), scopes.subList(0, Math.max(0, last - 1)));
        return new Parts(full, group, last == 0 ? "" : scopes.get(last - 1), scopes.get(last), parameters, tail);
    }
}
