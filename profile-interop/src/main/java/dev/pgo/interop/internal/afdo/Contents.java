package dev.pgo.interop.internal.afdo;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a file holds, whatever its form. Readers fill it, and writers empty it. */
final class Contents {
    // A sum unites these keys, so it is written in the richest form that any input had.
    static final String TEXT = "text";
    static final String BINARY = "binary";
    static final String EXTENDED = "extended";
    static final String SPLIT = "split";
    static final String UNIQUE_SUFFIXES = "unique-suffixes";

    // These are true or false in each extended file, so that the newest input decides.
    static final String PARTIAL = "partial";
    static final String FLOW_SENSITIVE = "fs-discriminators";

    /** The dialect of a profile that has its names' hashes in their place, and so pairs with no other. */
    private static final String HASHED = "md5";

    private static final String FLAGS = "afdo.flags";
    private static final String SYMBOLS = "afdo.symbols";

    final Map<String, Node> functions = new TreeMap<>();
    boolean hashedNames;

    private final Map<String, String> flags = new HashMap<>();
    private final Map<String, String> symbols = new HashMap<>();

    static Contents of(Profile profile) {
        Contents contents = new Contents();
        contents.hashedNames = profile.header().dialect().equals(HASHED);
        contents.flags.putAll(profile.header().facts().table(FLAGS));
        contents.symbols.putAll(profile.header().facts().table(SYMBOLS));
        for (MethodProfile method : profile.methods()) {
            if (!Places.in(method.shape())) {
                throw new IllegalArgumentException(method.name() + " is no record of a sample profile");
            }
            contents.functions.put(method.name(), Node.of(method.counts()));
        }
        return contents;
    }

    /** Returns the profile, and gives up the functions on the way, so that they are never in memory twice. */
    Profile toProfile() {
        List<MethodProfile> methods = new ArrayList<>();
        double samples = 0;
        for (var each = functions.entrySet().iterator(); each.hasNext(); each.remove()) {
            Map.Entry<String, Node> function = each.next();
            MethodProfile method = new MethodProfile(function.getValue().toCounts(function.getKey()));
            methods.add(method);
            samples += method.counts().total();
        }
        Header header = Header.builder(Toolchain.AUTOFDO)
                .dialect(hashedNames ? HASHED : "")
                .samples((long) samples)
                .facts(new Facts(Map.of(FLAGS, flags, SYMBOLS, symbols)))
                .build();
        return Profile.of(header, methods, List.of());
    }

    /** Adds to a function and returns its node. LLVM too adds up a function that a file lists twice. */
    Node add(String name, long total, long head) {
        Node function = functions.computeIfAbsent(name, key -> new Node(Place.FUNCTION));
        function.count = Unsigned.add(function.count, total);
        function.head = Unsigned.add(function.head, head);
        return function;
    }

    /** Returns the functions in the order of a file: the largest total first. */
    List<Map.Entry<String, Node>> hottestFirst() {
        List<Map.Entry<String, Node>> all = new ArrayList<>(functions.entrySet());
        all.sort(Comparator.comparing(function -> function.getValue().count, (a, b) -> Long.compareUnsigned(b, a)));
        return all;
    }

    void set(String flag, boolean value) {
        flags.put(flag, String.valueOf(value));
    }

    boolean has(String flag) {
        return Boolean.parseBoolean(flags.get(flag));
    }

    boolean isText() {
        return has(TEXT) && !has(BINARY) && !has(EXTENDED);
    }

    boolean isExtended() {
        return has(EXTENDED) || !has(BINARY);
    }

    /** Lists a function of the profiled program. If it has no samples, the compiler then takes it for cold, not for new. */
    void addSymbol(String name) {
        symbols.put(name, "");
    }

    Set<String> symbols() {
        return symbols.keySet();
    }
}
