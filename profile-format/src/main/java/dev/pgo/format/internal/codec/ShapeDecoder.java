package dev.pgo.format.internal.codec;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** Reads the {@code Shapes} message. A fault in the data is an {@link IllegalArgumentException}. */
final class ShapeDecoder {
    private static final Block.Exit[] EXITS = Block.Exit.values();
    private static final SiteKind[] KINDS = SiteKind.values();

    private final ColumnInput[] columns = new ColumnInput[ShapeFields.LAST_COLUMN + 1];
    private final List<String> strings;
    private final BitSet unknownSites;
    private int storedSites;
    private byte[] name = new byte[256];
    private int nameLength;
    // Shared prefixes and plain blocks take no room in the file, so what they expand to is bounded apart.
    private int budget = Frames.MAX_PAYLOAD;

    private ShapeDecoder(MessageInput in, BitSet unknownSites) {
        this.unknownSites = unknownSites;
        strings = in.strings(ShapeFields.STRINGS);
        for (int field = ShapeFields.FIRST_COLUMN; field <= ShapeFields.LAST_COLUMN; field++) {
            columns[field] = in.column(field);
        }
    }

    /** Returns the shapes without their sites of unknown kinds, and marks those by their places among all sites. */
    static List<MethodShape> decode(MessageInput in, BitSet unknownSites) throws IOException {
        Deque<Code> codes = new ArrayDeque<>();
        for (MessageInput message : in.messages(ShapeFields.CODE)) {
            codes.addAll(CodeCodec.decode(message));
        }
        List<MethodShape> shapes = new ShapeDecoder(in, unknownSites).all(in, codes);
        for (int i = 1; i < shapes.size(); i++) {
            if (shapes.get(i - 1).compareTo(shapes.get(i)) >= 0) {
                throw new IllegalArgumentException("methods are out of order");
            }
        }
        return shapes;
    }

    /** Returns the graphs of a chunk's code, which have no code of their own. */
    static List<MethodShape> graphs(MessageInput in) {
        return new ShapeDecoder(in, new BitSet()).all(in, new ArrayDeque<>());
    }

    private List<MethodShape> all(MessageInput in, Deque<Code> codes) {
        List<MethodShape> shapes = new ArrayList<>();
        do {
            shapes.add(next(codes));
        } while (columns[ShapeFields.SCHEMA].remaining() > 0);
        in.checkColumnsDrained();
        return List.copyOf(shapes);
    }

    private MethodShape next(Deque<Code> codes) {
        String methodName = nextName();
        int traits = columns[ShapeFields.TRAITS].nextInt();
        int blocks = spend(columns[ShapeFields.BLOCK_COUNT].nextInt());
        boolean hasCode = (traits & ShapeFields.HAS_CODE) != 0;
        if (hasCode && codes.isEmpty()) {
            throw new IllegalArgumentException("a method's code is missing");
        }
        MethodShape shape = new MethodShape(
                methodName,
                columns[ShapeFields.SCHEMA].nextFixed(8),
                nextString(ShapeFields.SOURCE),
                (traits & ShapeFields.HAS_ENTRIES) != 0,
                (traits & ShapeFields.BLOCKS_COUNTED) != 0,
                (traits & ShapeFields.PLAIN_BLOCKS) != 0 ? MethodShape.plainBlocks(blocks) : nextBlocks(blocks),
                nextEdges(columns[ShapeFields.EDGE_COUNT].nextInt()),
                nextCalls(columns[ShapeFields.CALL_COUNT].nextInt()),
                nextSites(columns[ShapeFields.SITE_COUNT].nextInt()),
                intOrZero(ShapeFields.SIZE),
                hasCode ? codes.remove() : null);
        return (traits & ShapeFields.PLACES) == 0 ? shape : withPlaces(shape);
    }

    private MethodShape withPlaces(MethodShape stored) {
        List<Place> places = new ArrayList<>();
        Place last = Place.FUNCTION;
        while (places.size() < stored.blocks().size()) {
            int depth = intOrZero(ShapeFields.PLACE_DEPTH);
            Place within = last;
            while (within.depth() >= Math.max(1, depth)) {
                within = within.within();
            }
            Place place = within.at(
                    (int) longOrZero(ShapeFields.PLACE_LINE),
                    (int) longOrZero(ShapeFields.PLACE_DISCRIMINATOR),
                    columns[ShapeFields.PLACE_CALLEE].absent() ? "" : nextString(ShapeFields.PLACE_CALLEE));
            if (!places.isEmpty() && (place.depth() != depth || place.compareTo(last) <= 0)) {
                throw new IllegalArgumentException(stored.name() + " has places out of order");
            }
            last = places.isEmpty() ? Place.FUNCTION : place;
            places.add(last);
        }
        MethodShape shape = Places.shape(stored.name(), places, stored.sites());
        if (shape.schema() != stored.schema()
                || shape.sites().stream().anyMatch(site -> site.block() < 0 || site.key() != site.block())) {
            throw new IllegalArgumentException(stored.name() + " does not fit its places");
        }
        return shape;
    }

    private String nextName() {
        int shared = columns[ShapeFields.NAME_SHARED].nextBelow(nameLength + 1);
        int rest = columns[ShapeFields.NAMES].checked(columns[ShapeFields.NAME_REST].nextInt());
        nameLength = spend(shared + rest);
        if (nameLength > name.length) {
            name = Arrays.copyOf(name, 2 * nameLength);
        }
        columns[ShapeFields.NAMES].nextBytes(name, shared, rest);
        return new String(name, 0, nameLength, StandardCharsets.UTF_8);
    }

    private List<Block> nextBlocks(int count) {
        Block[] blocks = new Block[columns[ShapeFields.BLOCK_OFFSET].checked(count)];
        ColumnInput variables = columns[ShapeFields.BLOCK_VARIABLES];
        int offset = 0;
        int line = 0;
        for (int i = 0; i < count; i++) {
            offset = columns[ShapeFields.BLOCK_OFFSET].nextFrom(offset);
            line = columns[ShapeFields.BLOCK_LINE].nextFrom(line);
            int traits = columns[ShapeFields.BLOCK_TRAITS].nextBelow(EXITS.length << 1);
            blocks[i] = new Block(
                    offset,
                    columns[ShapeFields.BLOCK_LAST_OFFSET].nextFrom(offset),
                    line,
                    columns[ShapeFields.BLOCK_LAST_LINE].nextFrom(line),
                    EXITS[traits >> 1],
                    (traits & 1) != 0,
                    (int) columns[ShapeFields.BLOCK_FINGERPRINT].nextFixed(4),
                    (int) columns[ShapeFields.BLOCK_CONSTANTS].next(),
                    intOrZero(ShapeFields.BLOCK_INSTRUCTIONS),
                    variables.absent() ? 0 : (int) variables.nextFixed(4),
                    null);
        }
        return List.of(blocks);
    }

    private List<Edge> nextEdges(int count) {
        if (count == 0) {
            return List.of();
        }
        Edge[] edges = new Edge[columns[ShapeFields.EDGE_FROM].checked(count)];
        int from = 0;
        for (int i = 0; i < count; i++) {
            from += columns[ShapeFields.EDGE_FROM].nextInt();
            edges[i] = new Edge(from, columns[ShapeFields.EDGE_TO].nextFrom(from));
        }
        return List.of(edges);
    }

    private List<Call> nextCalls(int count) {
        if (count == 0) {
            return List.of();
        }
        Call[] calls = new Call[columns[ShapeFields.CALL_BLOCK].checked(count)];
        int block = 0;
        for (int i = 0; i < count; i++) {
            block += columns[ShapeFields.CALL_BLOCK].nextInt();
            calls[i] = new Call(block, nextString(ShapeFields.CALL_TARGET), intOrZero(ShapeFields.CALL_LINE));
        }
        return List.of(calls);
    }

    private List<Site> nextSites(int count) {
        if (count == 0) {
            return List.of();
        }
        List<Site> sites = new ArrayList<>(columns[ShapeFields.SITE_TRAITS].checked(count));
        for (int i = 0; i < count; i++) {
            int traits = columns[ShapeFields.SITE_TRAITS].nextInt();
            boolean known = traits >> 2 < KINDS.length;
            Site site = new Site(
                    KINDS[known ? traits >> 2 : 0],
                    columns[ShapeFields.SITE_KEY].nextFrom(0),
                    columns[ShapeFields.SITE_OFFSET].nextFrom(0),
                    columns[ShapeFields.SITE_BLOCK].nextInt() - 1,
                    (int) columns[ShapeFields.SITE_LINE].next(),
                    nextString(ShapeFields.SITE_TARGET),
                    (traits & 1) != 0,
                    (traits & 2) != 0);
            if (known) {
                sites.add(site);
            } else {
                unknownSites.set(storedSites);
            }
            storedSites++;
        }
        return sites;
    }

    private int intOrZero(int field) {
        return columns[field].absent() ? 0 : columns[field].nextInt();
    }

    private long longOrZero(int field) {
        return columns[field].absent() ? 0 : columns[field].next();
    }

    private String nextString(int field) {
        return strings.get(columns[field].nextBelow(strings.size()));
    }

    private int spend(int amount) {
        if (amount > budget) {
            throw new IllegalArgumentException("a chunk expands past the limit of 64 MiB");
        }
        budget -= amount;
        return amount;
    }
}
