package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The name of a method or function, as a profile stores it. Its spelling tells its syntax, and any text is taken without
 * a fault.
 *
 * <p>The parts and shown forms of a C++ name come from {@code llvm-cxxfilt} or {@code c++filt}, of which one process is
 * started when the first is needed; without either, the name stays mangled. A {@link #key} never depends on them.
 */
public abstract sealed class MethodName permits ContextSensitiveName, JvmName, SourceName {
    /** How a toolchain spells names. */
    public enum Syntax {
        /** {@code com.acme.Cart.total(Ljava/util/List;)J}. */
        JVM,
        /** {@code Acme.Cart<int>.Total(ref byte)}. */
        DOTNET,
        /** {@code src/cart.c;total} or {@code _ZN4Cart5totalEv}, and any text of no other syntax. */
        C,
        /** Either of Rust's manglings, with or without its unit's name in front. */
        RUST,
        /** {@code acme.com/shop.(*Cart).Total.func1}. */
        GO
    }

    /** What follows a function's name in that of its context-sensitive record. */
    public static final String CONTEXT_SENSITIVE = " [cs]";

    final String stored;

    MethodName(String stored) {
        this.stored = stored;
    }

    /** Reads a name as a profile stores it. */
    public static MethodName of(String stored) {
        // The agent comes this way, so a JVM name is read without lambdas or regular expressions.
        MethodName name = JvmName.parse(stored);
        if (name != null) {
            return name;
        }
        return stored.endsWith(CONTEXT_SENSITIVE) ? new ContextSensitiveName(stored) : SourceName.parse(stored);
    }

    /**
     * Returns the {@link #full}, {@link #brief} and {@link #briefest} form of each stored name, made longer where need be,
     * so that no form of one name equals a form of another.
     */
    public static Map<String, List<String>> distinctForms(Collection<String> stored) {
        return DistinctForms.of(stored);
    }

    /** Demangles the C++ names among many at once, which is far quicker than reading them one by one. */
    public static void prepare(Collection<String> stored) {
        List<String> symbols = new ArrayList<>();
        for (String text : stored) {
            MethodName name = text.contains("_Z") ? of(text) : null;
            if ((name instanceof ContextSensitiveName own ? own.function : name) instanceof CName function) {
                symbols.add(function.symbol());
            }
        }
        if (!symbols.isEmpty()) {
            CxxFilter.prepare(symbols);
        }
    }

    /** Returns a JVM array class such as {@code [[I} as source spells it, and any other text as it is. */
    public static String arrayAsInSource(String type) {
        List<String> types = type.startsWith("[") ? JvmName.types(type) : null;
        return types != null && types.size() == 1 ? types.get(0) : type;
    }

    /** Returns the text that JSON and output files keep. */
    public final String stored() {
        return stored;
    }

    /** Returns how the name is spelled. */
    public abstract Syntax syntax();

    /** Returns the package, namespace or module, or the file of a static C function; empty if there is none. */
    public abstract String group();

    /** Returns the class or type with its package, such as {@code com.acme.Cart$1}; empty if there is none. */
    public abstract String owner();

    /** Returns the class or type without its {@link #group}. */
    public abstract String simpleOwner();

    /** Returns the name without owner or parameters. */
    public abstract String simpleName();

    /** Returns the parameters' types as source spells them, or null where the name does not tell. */
    public abstract @Nullable List<String> parameters();

    /** Returns the path that LLVM puts before a function of internal linkage, or the empty string. */
    public String path() {
        return "";
    }

    /** Returns the owner and the name without a signature, which overloads share. */
    public final String withoutSignature() {
        return owner().isEmpty() ? simpleName() : owner() + "." + simpleName();
    }

    /**
     * Returns what another build leaves of the name: all but Rust's hashes and unit, a static function's folders, and the
     * serial numbers of lambdas, closures and anonymous classes. Several methods of one build may share a key.
     */
    public abstract String key();

    /**
     * Returns a key that keeps more of the name, to tell apart those of one {@link #key()}: so many of a static function's
     * innermost folders, or a lambda's or closure's number within its method.
     */
    public String key(int detail) {
        return key();
    }

    /** Returns whether the name holds a serial number, which an edit can hand to another method. */
    public abstract boolean isNumbered();

    /** Returns the name as source would show it: {@code com.acme.Cart.total(List)}. */
    public final String full() {
        return form(Form.FULL);
    }

    /** Returns it without packages or type arguments: {@code Cart.total(List)}. */
    public final String brief() {
        return form(Form.BRIEF);
    }

    /** Returns it without parameters as well: {@code Cart.total(..)}. */
    public final String briefest() {
        return form(Form.BRIEFEST);
    }

    /**
     * Returns whether a user's pattern names this method. It may be the stored name or any shown form, with or without
     * package and parameters, and with {@code .}, {@code #} or {@code ::} before the method. {@code *} stands for any
     * text and {@code ?} for one character. Parameters that are given must agree one by one.
     */
    public final boolean matches(String pattern) {
        return Search.matches(pattern, this);
    }

    /** Returns the spellings in which a search box looks for a {@link #searchKey}. None is a part of another. */
    public final List<String> searchKeys() {
        return Search.keys(this);
    }

    /** Returns a text without spaces, and with {@code .} for {@code ::} and {@code #}. */
    public static String searchKey(String text) {
        return Search.plain(text);
    }

    /** The ways to show a name, longest first. */
    enum Form {
        FULL,
        /** Without packages, but with type arguments. */
        UNQUALIFIED,
        BRIEF,
        BRIEFEST
    }

    abstract String form(Form form);

    /** Returns a short text that tells this name from others of the same full form. */
    String mark() {
        return checksum();
    }

    /** Returns a short text that tells this name from nearly any other. */
    final String checksum() {
        return "#"
                + Long.toHexString(1L << 32 | Integer.toUnsignedLong(stored.hashCode() * 0x9E3779B1))
                        .substring(1);
    }

    /** Returns what a user may type before the parameters. */
    abstract List<String> heads();

    @Override
    public final boolean equals(@Nullable Object object) {
        return object instanceof MethodName other && stored.equals(other.stored);
    }

    @Override
    public final int hashCode() {
        return stored.hashCode();
    }

    @Override
    public final String toString() {
        return stored;
    }
}
