package dev.pgo.interop.internal.afdo;

import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.format.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.InflaterInputStream;

/** Reads the forms of {@link BinaryForm}. The offsets of the functions and most of the summary follow from the rest. */
final class BinaryReader {
    /** How many characters of names one byte may refer to. A name recurs in every inlined copy of its function. */
    private static final int NAME_RATIO = 256;

    private final String file;
    private final ByteReader whole;
    private final Contents contents = new Contents();
    private final List<String> names = new ArrayList<>();
    private long unpackAllowance;
    private long nameAllowance;
    private long unread;
    private long functionsStated = -1;
    private long functionsRead;

    private BinaryReader(String file, byte[] bytes) {
        this.file = file;
        whole = new ByteReader(file, bytes, BinaryForm.REMEDY);
        unpackAllowance =
                Math.min(Limits.LLVM_BYTES, Limits.UNPACK_ALLOWANCE + (long) Limits.UNPACK_RATIO * bytes.length);
        nameAllowance = Limits.NAME_ALLOWANCE + (long) NAME_RATIO * bytes.length;
        unread = bytes.length;
    }

    static Profile read(Input input) throws IOException {
        boolean tooLarge = input.size() > Limits.LLVM_BYTES;
        byte[] bytes = input.in().readNBytes(tooLarge ? 0 : Limits.LLVM_BYTES);
        if (input.in().read() >= 0) {
            throw new ProfileException(
                    input.name() + ": the file is larger than the limit of 1 GiB",
                    "Trim it with llvm-profdata merge --sample --output-size-limit.");
        }
        return new BinaryReader(input.name(), bytes).read();
    }

    private Profile read() {
        long form = whole.varint() - BinaryForm.MAGIC;
        if (form == BinaryForm.COMPACT) {
            throw Variant.COMPACT.refusal(file);
        }
        long version = whole.varint();
        if (version != BinaryForm.VERSION) {
            throw whole.fault("the sample profile has version " + version + ", and pgo reads " + BinaryForm.VERSION);
        }
        contents.set(form == BinaryForm.PLAIN ? Contents.BINARY : Contents.EXTENDED, true);
        if (form == BinaryForm.PLAIN) {
            readSummary(whole);
            readNames(whole, 0);
            readFunctions(whole);
        } else {
            for (long left = whole.i64(); left != 0; left--) {
                readSection(whole.i64(), whole.i64(), whole.part("a section", whole.i64(), whole.i64()));
            }
        }
        // The plain form has no end mark, so only this shows a cut between two functions.
        if (functionsStated < 0 || (form == BinaryForm.PLAIN && functionsRead < functionsStated)) {
            throw whole.fault("the file is cut short or damaged: it lacks its summary, or functions that this counts");
        }
        return contents.toProfile();
    }

    private void readSection(long kind, long flags, ByteReader stored) {
        unread -= stored.size();
        if (unread < 0) {
            throw stored.fault("the file is damaged: its sections overlap");
        }
        refuseVariants(kind, flags);
        if ((flags & BinaryForm.FLAT) != 0) {
            contents.set(Contents.SPLIT, true);
        }
        boolean compressed = (flags & BinaryForm.COMPRESSED) != 0;
        contents.set(BinaryForm.compressed(kind), compressed);
        if (stored.size() == 0) {
            return;
        }
        ByteReader in = compressed ? unpack(stored) : stored;
        switch ((int) kind) {
            case BinaryForm.SUMMARY -> {
                contents.set(Contents.PARTIAL, (flags & BinaryForm.PARTIAL) != 0);
                contents.set(Contents.FLOW_SENSITIVE, (flags & BinaryForm.FLOW_SENSITIVE) != 0);
                readSummary(in);
            }
            case BinaryForm.NAMES -> readNames(in, flags);
            case BinaryForm.FUNCTIONS -> readFunctions(in);
            case BinaryForm.SYMBOLS -> {
                while (in.hasMore()) {
                    contents.addSymbol(text(in));
                }
            }
            default -> in.skip(in.remaining());
        }
        if (in.hasMore()) {
            throw in.fault("the file is damaged: a section goes on after its content");
        }
    }

    /** Looks at flags alone, since a variant lays its sections out in its own way. */
    private void refuseVariants(long kind, long flags) {
        long known = switch (kind == (int) kind ? (int) kind : 0) {
            case BinaryForm.SUMMARY -> {
                refuseIf(flags & (BinaryForm.FULL_CONTEXT | BinaryForm.PREINLINED), Variant.CONTEXTS);
                refuseIf(flags & BinaryForm.VTABLES, Variant.VTABLES);
                yield BinaryForm.PARTIAL | BinaryForm.FLOW_SENSITIVE;
            }
            case BinaryForm.METADATA -> {
                refuseIf(flags & BinaryForm.PROBES, Variant.PROBES);
                refuseIf(flags & BinaryForm.ATTRIBUTES, Variant.CONTEXTS);
                yield 0;
            }
            case BinaryForm.NAMES -> BinaryForm.MD5 | BinaryForm.FIXED_MD5 | BinaryForm.UNIQUE_SUFFIXES;
            case BinaryForm.OFFSETS -> BinaryForm.ORDERED;
            case BinaryForm.FUNCTIONS, BinaryForm.SYMBOLS, BinaryForm.CONTEXT_NAMES -> 0;
            default -> throw Variant.NEWER.refusal(file);
        };
        refuseIf(flags & ~(known | BinaryForm.COMPRESSED | BinaryForm.FLAT), Variant.NEWER);
    }

    private void refuseIf(long flags, Variant variant) {
        if (flags != 0) {
            throw variant.refusal(file);
        }
    }

    private ByteReader unpack(ByteReader stored) {
        String origin = file + ": the section packed at byte " + stored.place();
        long size = stored.varint();
        if (size < 0 || size > unpackAllowance) {
            throw stored.fault(
                    "the sections unpack past the limit of 4 MiB plus 100 times the file's size, or of 1 GiB");
        }
        unpackAllowance -= size;
        nameAllowance += NAME_RATIO * size;
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(stored.bytes(stored.varint())))) {
            byte[] bytes = in.readNBytes((int) size);
            if (bytes.length == size && in.read() < 0) {
                return new ByteReader(origin, bytes, BinaryForm.REMEDY);
            }
            throw stored.fault("the file is damaged: a section does not unpack to its stated size");
        } catch (IOException e) {
            throw stored.fault("the file is damaged: a section cannot be unpacked");
        }
    }

    /** The total, two maxima, the numbers of lines and of functions, and three numbers for each cutoff. */
    private void readSummary(ByteReader in) {
        for (int i = 0; i < 4; i++) {
            in.varint();
        }
        functionsStated = in.varint();
        for (long left = 3L * size(in); left > 0; left--) {
            in.varint();
        }
    }

    private void readNames(ByteReader in, long flags) {
        contents.hashedNames = (flags & (BinaryForm.MD5 | BinaryForm.FIXED_MD5)) != 0;
        if ((flags & BinaryForm.UNIQUE_SUFFIXES) != 0) {
            contents.set(Contents.UNIQUE_SUFFIXES, true);
        }
        names.clear();
        for (int left = size(in); left > 0; left--) {
            names.add(
                    contents.hashedNames
                            ? BinaryForm.HASHED
                                    + HexFormat.of()
                                            .toHexDigits((flags & BinaryForm.FIXED_MD5) != 0 ? in.i64() : in.varint())
                            : text(in));
        }
    }

    private void readFunctions(ByteReader in) {
        for (; in.hasMore(); functionsRead++) {
            long head = in.varint();
            readBody(in, contents.add(name(in), in.varint(), head));
        }
    }

    private void readBody(ByteReader in, Node body) {
        if (body.place.depth() + 2 > Place.MAX_DEPTH) {
            throw in.fault(BinaryForm.TOO_DEEP);
        }
        for (int lines = size(in); lines > 0; lines--) {
            Node line = body.add(small(in), small(in), "", in.varint());
            for (int targets = size(in); targets > 0; targets--) {
                line.addTarget(name(in), in.varint());
            }
        }
        for (int calls = size(in); calls > 0; calls--) {
            readBody(in, body.add(small(in), small(in), name(in), in.varint()));
        }
    }

    private String name(ByteReader in) {
        long index = in.varint();
        if (index < 0 || index >= names.size() || names.get((int) index).isEmpty()) {
            throw in.fault("the file is damaged: it has no name of number " + Long.toUnsignedString(index));
        }
        String name = names.get((int) index);
        nameAllowance -= name.length();
        if (nameAllowance < 0) {
            throw in.fault("the names expand past the limit of 4 MiB plus " + NAME_RATIO + " times the file's size");
        }
        return name;
    }

    private static String text(ByteReader in) {
        String text = in.terminated(Limits.TEXT_LENGTH);
        if (text.indexOf('\uFFFD') >= 0) {
            throw in.fault("a name is not UTF-8");
        }
        return text;
    }

    /** Reads the number of items that follow, each of which takes a byte or more. */
    private static int size(ByteReader in) {
        long size = in.varint();
        if (size < 0 || size > in.remaining()) {
            throw in.fault("the file is cut short or damaged: " + Long.toUnsignedString(size)
                    + " items do not fit in the rest");
        }
        return (int) size;
    }

    private static int small(ByteReader in) {
        long number = in.varint();
        if (number >>> Integer.SIZE != 0) {
            throw in.fault("the file is damaged: a line or discriminator has more than 32 bits");
        }
        return (int) number;
    }
}
