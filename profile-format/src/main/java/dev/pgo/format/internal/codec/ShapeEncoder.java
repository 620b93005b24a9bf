package dev.pgo.format.internal.codec;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the {@code Shapes} message. */
@SuppressWarnings("EnumOrdinal") // The format defines the ordinals, and a test holds them to the .proto.
public final class ShapeEncoder {
    private final ColumnOutput[] columns = new ColumnOutput[ShapeFields.LAST_COLUMN + 1];
    private final StringTable strings = new StringTable();
    private final List<Code> codes = new ArrayList<>();
    private byte[] previousName = {};

    private ShapeEncoder() {
        for (int field = ShapeFields.FIRST_COLUMN; field <= ShapeFields.LAST_COLUMN; field++) {
            columns[field] = new ColumnOutput();
        }
    }

    public static byte[] encode(List<MethodShape> shapes) throws IOException {
        ShapeEncoder encoder = new ShapeEncoder();
        for (MethodShape shape : shapes) {
            encoder.add(shape);
        }
        MessageOutput out = new MessageOutput();
        out.strings(ShapeFields.STRINGS, encoder.strings.strings());
        for (int field = ShapeFields.FIRST_COLUMN; field <= ShapeFields.LAST_COLUMN; field++) {
            if (field < ShapeFields.SIZE || !encoder.columns[field].allZero()) {
                out.column(field, encoder.columns[field]);
            }
        }
        if (!encoder.codes.isEmpty()) {
            out.message(ShapeFields.CODE, CodeCodec.encode(encoder.codes));
        }
        return out.toBytes();
    }

    private void add(MethodShape shape) {
        addName(shape.name().getBytes(StandardCharsets.UTF_8));
        boolean places = Places.in(shape);
        boolean plain = places || shape.hasPlainBlocks();
        columns[ShapeFields.SCHEMA].addFixed(shape.schema(), 8);
        columns[ShapeFields.SOURCE].add(strings.indexOf(shape.source()));
        columns[ShapeFields.TRAITS].add((shape.hasEntries() ? ShapeFields.HAS_ENTRIES : 0)
                | (shape.blocksCounted() ? ShapeFields.BLOCKS_COUNTED : 0)
                | (plain ? ShapeFields.PLAIN_BLOCKS : 0)
                | (places ? ShapeFields.PLACES : 0)
                | (shape.code() != null ? ShapeFields.HAS_CODE : 0));
        if (shape.code() != null) {
            codes.add(shape.code());
        }
        columns[ShapeFields.BLOCK_COUNT].add(shape.blocks().size());
        columns[ShapeFields.EDGE_COUNT].add(shape.edges().size());
        columns[ShapeFields.CALL_COUNT].add(shape.calls().size());
        columns[ShapeFields.SITE_COUNT].add(shape.sites().size());
        columns[ShapeFields.SIZE].add(shape.size());
        if (!plain) {
            addBlocks(shape.blocks());
        }
        for (int i = 0; places && i < shape.blocks().size(); i++) {
            addPlace(Places.of(shape, i));
        }
        int from = 0;
        for (Edge edge : shape.edges()) {
            columns[ShapeFields.EDGE_FROM].add(edge.from() - from);
            from = edge.from();
            columns[ShapeFields.EDGE_TO].addSigned((long) edge.to() - from);
        }
        int block = 0;
        for (Call call : shape.calls()) {
            columns[ShapeFields.CALL_BLOCK].add(call.block() - block);
            block = call.block();
            columns[ShapeFields.CALL_TARGET].add(strings.indexOf(call.target()));
            columns[ShapeFields.CALL_LINE].add(call.line());
        }
        for (Site site : shape.sites()) {
            addSite(site);
        }
    }

    private void addName(byte[] name) {
        int mismatch = Arrays.mismatch(previousName, name);
        int shared = mismatch < 0 ? name.length : mismatch;
        columns[ShapeFields.NAME_SHARED].add(shared);
        columns[ShapeFields.NAME_REST].add(name.length - shared);
        columns[ShapeFields.NAMES].addBytes(name, shared, name.length - shared);
        previousName = name;
    }

    private void addBlocks(List<Block> blocks) {
        long offset = 0;
        long line = 0;
        for (Block block : blocks) {
            columns[ShapeFields.BLOCK_OFFSET].addSigned(block.offset() - offset);
            offset = block.offset();
            columns[ShapeFields.BLOCK_LAST_OFFSET].addSigned(block.lastOffset() - offset);
            columns[ShapeFields.BLOCK_LINE].addSigned(block.line() - line);
            line = block.line();
            columns[ShapeFields.BLOCK_LAST_LINE].addSigned(block.lastLine() - line);
            columns[ShapeFields.BLOCK_TRAITS].add(block.exit().ordinal() << 1 | (block.handler() ? 1 : 0));
            columns[ShapeFields.BLOCK_FINGERPRINT].addFixed(block.fingerprint(), 4);
            columns[ShapeFields.BLOCK_CONSTANTS].add(block.constants());
            columns[ShapeFields.BLOCK_INSTRUCTIONS].add(block.instructions());
            columns[ShapeFields.BLOCK_VARIABLES].addFixed(block.variables(), 4);
        }
    }

    private void addPlace(Place place) {
        columns[ShapeFields.PLACE_DEPTH].add(place.depth());
        columns[ShapeFields.PLACE_LINE].add(Integer.toUnsignedLong(place.line()));
        columns[ShapeFields.PLACE_DISCRIMINATOR].add(Integer.toUnsignedLong(place.discriminator()));
        columns[ShapeFields.PLACE_CALLEE].add(strings.indexOf(place.callee()));
    }

    private void addSite(Site site) {
        columns[ShapeFields.SITE_TRAITS].add(
                site.kind().ordinal() << 2 | (site.sampled() ? 2 : 0) | (site.interfaceCall() ? 1 : 0));
        columns[ShapeFields.SITE_KEY].addSigned(site.key());
        columns[ShapeFields.SITE_OFFSET].addSigned(site.offset());
        columns[ShapeFields.SITE_BLOCK].add(site.block() + 1L);
        columns[ShapeFields.SITE_LINE].add(site.line());
        columns[ShapeFields.SITE_TARGET].add(strings.indexOf(site.target()));
    }
}
