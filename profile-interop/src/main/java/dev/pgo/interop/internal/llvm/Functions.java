package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.format.Dropped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Turns a profile's methods and {@link Extras} back into LLVM's records, for both writers. */
final class Functions {
    private static final byte[] NO_BITMAP = {};

    // A site's number of values is stored in a byte.
    private static final int MAX_VALUES = 255;

    private final Dropped dropped;
    private final Symbols symbols = new Symbols();
    private final Map<String, String> markers;
    private final Map<String, byte[]> bitmaps = new HashMap<>();

    // Format 1.0 stored a marker as a count. In a sum, such a count has only overflowed.
    private final boolean isOneRun;

    private Functions(Header header, Dropped dropped) {
        Facts facts = header.facts();
        isOneRun = header.runs() == 1 && header.inputs().isEmpty();
        this.dropped = dropped;
        markers = facts.table(Extras.MARKERS);
        for (String entry : facts.table(Extras.BITMAPS).keySet()) {
            int space = entry.indexOf(' ');
            if (space > 0 && isHex(entry.substring(0, space))) {
                bitmaps.merge(entry.substring(space + 1), HexFormat.of().parseHex(entry, 0, space), Functions::or);
            }
        }
    }

    /** Returns the records in the profile's order. */
    static List<Function> of(Profile profile, Dropped dropped) {
        Functions maker = new Functions(profile.header(), dropped);
        List<Function> functions = new ArrayList<>(profile.methods().size());
        for (MethodProfile method : profile.methods()) {
            if (method.shape().counterCount() == 0 || method.name().isEmpty()) {
                dropped.tally(1, "function", " without counters or a name");
            } else {
                functions.add(maker.function(method.counts()));
            }
        }
        return functions;
    }

    static boolean isHex(String text) {
        return !text.isEmpty() && text.length() % 2 == 0 && text.chars().allMatch(HexFormat::isHexDigit);
    }

    private Function function(Counts counts) {
        long first = counts.counter(0);
        long marker = isOneRun && Extras.isMarker(first) ? first : 0;
        byte[] bitmap = NO_BITMAP;
        if (!markers.isEmpty() || !bitmaps.isEmpty()) {
            String id = Extras.id(counts.shape());
            bitmap = bitmaps.getOrDefault(id, NO_BITMAP);
            if (markers.containsKey(Extras.HOT + " " + id)) {
                marker = Extras.HOT_COUNT;
            } else if (markers.containsKey(Extras.WARM + " " + id)) {
                marker = Extras.WARM_COUNT;
            }
            if (marker != 0 && first != 0 && first != marker) {
                dropped.tally(1, "first counter", " in whose place another input has a hot or warm marker");
            }
        }
        return new Function(counts, marker, bitmap, counts.shape().sites().isEmpty() ? List.of() : sites(counts));
    }

    /** The compiler finds a site by its position, so the empty ones count too. */
    private List<List<List<Function.Value>>> sites(Counts counts) {
        List<List<List<Function.Value>>> byKind = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Site> sites = counts.shape().sites();
        for (int i = 0; i < sites.size(); i++) {
            int kind = ValueData.KINDS.indexOf(sites.get(i).kind());
            if (kind < 0) {
                dropped.tally(1, sites.get(i).kind().label() + " site", "");
            } else {
                byKind.get(kind).add(counts.site(i).isEmpty() ? List.of() : values(kind, counts.site(i)));
            }
        }
        return byKind;
    }

    private List<Function.Value> values(int kind, Histogram histogram) {
        List<Function.Value> values = new ArrayList<>();
        Map<Long, Integer> indices = new HashMap<>();
        boolean whole = histogram.other() == 0;
        for (Histogram.Value value : histogram.values()) {
            long key;
            try {
                key = kind == ValueData.SIZES
                        ? Long.parseUnsignedLong(value.name())
                        : symbols.keyOfTarget(value.name());
            } catch (NumberFormatException e) {
                whole = false;
                continue;
            }
            // One input may name a target of which another has only the key.
            Integer twin = key == 0 && kind != ValueData.SIZES ? null : indices.putIfAbsent(key, values.size());
            if (twin == null) {
                values.add(new Function.Value(value.name(), key, value.count()));
            } else {
                Function.Value other = values.get(twin);
                String name = Symbols.isUnnamed(value.name()) ? other.name() : value.name();
                values.set(twin, new Function.Value(name, key, Unsigned.add(other.count(), value.count())));
            }
        }
        if (!whole) {
            dropped.tally(1, "site", " in part: the counts of values without a usable name");
        }
        values.sort(null);
        if (values.size() > MAX_VALUES) {
            dropped.tally(1, "site", " in part: LLVM keeps the 255 most frequent values");
        }
        return values.subList(0, Math.min(values.size(), MAX_VALUES));
    }

    private static byte[] or(byte[] a, byte[] b) {
        byte[] both = Arrays.copyOf(a, Math.max(a.length, b.length));
        for (int i = 0; i < b.length; i++) {
            both[i] |= b[i];
        }
        return both;
    }
}
