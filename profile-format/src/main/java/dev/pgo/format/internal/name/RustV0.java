package dev.pgo.format.internal.name;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Demangles Rust's "v0" symbols, leaving out the crates' hashes. Back references count bytes, so that two builds of one
 * function differ all over, and only the demangled text is the same. Methods are named after the rules of the grammar in
 * the rustc book's chapter "v0 Symbol Format". Names outside ASCII stay in Punycode.
 */
final class RustV0 {
    private static final int DEEPEST = 200;
    private static final int MOST_STEPS = 1 << 16;
    private static final int LONGEST = 1 << 18;
    private static final String DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    /** By their letter, from a to z. */
    private static final String[] BASIC_TYPES =
            "i8,bool,char,f64,str,f32,,u8,isize,usize,,i32,u32,i128,u128,_,,,i16,u16,(),...,,i64,u64,!".split(",", -1);

    private final String symbol;
    private final StringBuilder out = new StringBuilder();
    private int at;
    private int depth;
    private int steps;
    private long lifetimes;

    private RustV0(String symbol) {
        this.symbol = symbol;
    }

    /** Returns the path, or null if the symbol is malformed or stands for too vast a text. */
    static @Nullable String demangle(String symbol) {
        RustV0 reader = new RustV0(symbol.substring("_R".length()));
        try {
            reader.path(true);
            return reader.out.toString();
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private void path(boolean inValue) {
        enter();
        char tag = next();
        switch (tag) {
            case 'C' -> {
                optionalNumber('s');
                out.append(identifier());
            }
            case 'N' -> nested(inValue);
            case 'M', 'X', 'Y' -> implementation(tag);
            case 'I' -> {
                path(inValue);
                out.append(inValue ? "::<" : "<");
                list(", ", this::argument);
                out.append('>');
            }
            case 'B' -> backReference(() -> path(inValue));
            default -> require(false);
        }
        depth--;
    }

    private void nested(boolean inValue) {
        char namespace = next();
        path(inValue);
        long serial = optionalNumber('s');
        String name = identifier();
        if (Character.isUpperCase(namespace)) {
            out.append("::{")
                    .append(namespace == 'C' ? "closure" : namespace == 'S' ? "shim" : String.valueOf(namespace));
            out.append(name.isEmpty() ? "" : ":" + name)
                    .append('#')
                    .append(serial)
                    .append('}');
        } else if (!name.isEmpty()) {
            out.append("::").append(name);
        }
    }

    private void implementation(char tag) {
        if (tag != 'Y') {
            int shown = out.length();
            optionalNumber('s');
            path(false);
            out.setLength(shown);
        }
        out.append('<');
        type();
        if (tag != 'M') {
            out.append(" as ");
            path(false);
        }
        out.append('>');
    }

    private void argument() {
        if (take('L')) {
            lifetime(number());
        } else if (take('K')) {
            constant();
        } else {
            type();
        }
    }

    private void type() {
        enter();
        char tag = next();
        switch (tag) {
            case 'A', 'S' -> {
                out.append('[');
                type();
                if (tag == 'A') {
                    out.append("; ");
                    constant();
                }
                out.append(']');
            }
            case 'T' -> {
                out.append('(');
                int size = list(", ", this::type);
                out.append(size == 1 ? ",)" : ")");
            }
            case 'R', 'Q' -> {
                out.append('&');
                long lifetime = take('L') ? number() : 0;
                if (lifetime != 0) {
                    lifetime(lifetime);
                    out.append(' ');
                }
                out.append(tag == 'Q' ? "mut " : "");
                type();
            }
            case 'P', 'O' -> {
                out.append(tag == 'P' ? "*const " : "*mut ");
                type();
            }
            case 'F' -> bound(this::function);
            case 'D' -> traitObject();
            case 'B' -> backReference(this::type);
            default -> {
                if (tag >= 'a' && tag <= 'z') {
                    require(!BASIC_TYPES[tag - 'a'].isEmpty());
                    out.append(BASIC_TYPES[tag - 'a']);
                } else {
                    at--;
                    path(false);
                }
            }
        }
        depth--;
    }

    private void function() {
        out.append(take('U') ? "unsafe " : "");
        if (take('K')) {
            out.append("extern \"")
                    .append(take('C') ? "C" : identifier().replace('_', '-'))
                    .append("\" ");
        }
        out.append("fn(");
        list(", ", this::type);
        out.append(')');
        if (!take('u')) {
            out.append(" -> ");
            type();
        }
    }

    private void traitObject() {
        out.append("dyn ");
        bound(() -> list(" + ", () -> {
            path(false);
            while (take('p')) {
                // An associated type joins the trait's own arguments.
                boolean open = !out.isEmpty() && out.charAt(out.length() - 1) == '>';
                out.setLength(out.length() - (open ? 1 : 0));
                out.append(open ? ", " : "<").append(identifier()).append(" = ");
                type();
                out.append('>');
            }
        }));
        require(take('L'));
        long lifetime = number();
        if (lifetime != 0) {
            out.append(" + ");
            lifetime(lifetime);
        }
    }

    private void bound(Runnable body) {
        long count = optionalNumber('G');
        require(count >= 0 && count < DEEPEST);
        for (int i = 0; i < count; i++) {
            out.append(i == 0 ? "for<" : ", ");
            lifetimes++;
            lifetime(1);
        }
        out.append(count > 0 ? "> " : "");
        body.run();
        lifetimes -= count;
    }

    private void lifetime(long index) {
        long level = lifetimes - index;
        out.append('\'')
                .append(
                        index == 0
                                ? "_"
                                : level >= 0 && level < 26 ? Character.toString('a' + (int) level) : "_" + level);
    }

    /** Reads the constants of stable Rust: integers, booleans and characters. */
    private void constant() {
        enter();
        char type = next();
        if (type == 'B') {
            backReference(this::constant);
        } else if (type == 'p') {
            out.append('_');
        } else {
            out.append(take('n') ? "-" : "");
            int end = symbol.indexOf('_', at);
            require(Character.isLowerCase(type) && end >= 0 && end - at <= 32);
            BigInteger value = new BigInteger("0" + symbol.substring(at, end), 16);
            at = end + 1;
            out.append(
                    switch (type) {
                        case 'b' -> String.valueOf(value.signum() != 0);
                        case 'c' -> "'" + Character.toString(value.intValue()) + "'";
                        default -> value.toString();
                    });
        }
        depth--;
    }

    private int list(String separator, Runnable item) {
        int size = 0;
        while (!take('E')) {
            out.append(size++ == 0 ? "" : separator);
            item.run();
        }
        return size;
    }

    private void backReference(Runnable rule) {
        long target = number();
        require(target >= 0 && target < at);
        int resume = at;
        at = (int) target;
        rule.run();
        at = resume;
    }

    private String identifier() {
        boolean punycode = take('u');
        int length = next() - '0';
        require(length >= 0 && length <= 9);
        while (length > 0 && length < LONGEST && at < symbol.length() && Character.isDigit(symbol.charAt(at))) {
            length = 10 * length + next() - '0';
        }
        take('_');
        require(length >= 0 && length <= symbol.length() - at);
        at += length;
        String name = symbol.substring(at - length, at);
        return punycode ? "punycode{" + name + "}" : name;
    }

    private long optionalNumber(char tag) {
        return take(tag) ? number() + 1 : 0;
    }

    private long number() {
        if (take('_')) {
            return 0;
        }
        long value = 0;
        while (!take('_')) {
            int digit = DIGITS.indexOf(next());
            require(digit >= 0);
            value = value * DIGITS.length() + digit;
        }
        return value + 1;
    }

    private boolean take(char tag) {
        boolean there = at < symbol.length() && symbol.charAt(at) == tag;
        at += there ? 1 : 0;
        return there;
    }

    private char next() {
        require(at < symbol.length());
        return symbol.charAt(at++);
    }

    private void enter() {
        require(++depth < DEEPEST && ++steps < MOST_STEPS && out.length() < LONGEST);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("not a v0 symbol");
        }
    }
}
