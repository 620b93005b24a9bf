package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import java.util.ArrayList;
import java.util.List;

/** The Portable Executable around an assembly: it finds the metadata and the method bodies (ECMA-335 II.25). */
final class PeImage {
    static final int DOS_MAGIC = 0x5A4D;
    static final int PE_POINTER = 0x3C;
    static final int PE_MAGIC = 0x4550;
    private static final int PE32_PLUS = 0x20B;
    static final int CLI_DIRECTORY = 14;
    private static final int MAX_SECTIONS = 96;
    private static final int TINY_BODY = 2;
    private static final int FAT_BODY = 3;

    private record Section(long address, ByteReader bytes) {}

    private final List<Section> sections = new ArrayList<>();
    private final ByteReader metadata;

    PeImage(ByteReader file) {
        if (file.u16() != DOS_MAGIC) {
            throw file.fault("not a .NET assembly");
        }
        ByteReader headers = file.from(file.skip(PE_POINTER - 2).u32(), file);
        if (headers.i32() != PE_MAGIC) {
            throw headers.fault("not a .NET assembly: the PE signature is missing");
        }
        int sectionCount = headers.skip(2).u16();
        if (sectionCount > MAX_SECTIONS) {
            throw headers.fault("the number of sections is out of range");
        }
        int optionalSize = headers.skip(12).u16();
        ByteReader optional = headers.skip(2).take("the optional header", optionalSize);
        for (int i = 0; i < sectionCount; i++) {
            ByteReader header = headers.take("a section header", 40).skip(12);
            long address = header.u32();
            long size = header.u32();
            sections.add(new Section(address, file.part("a section", header.u32(), size)));
        }
        int toDirectories = optional.u16() == PE32_PLUS ? 110 : 94;
        long cliAddress = optional.skip(toDirectories + 8 * CLI_DIRECTORY).u32();
        if (cliAddress == 0) {
            throw optional.fault("not a .NET assembly: it has no CLI header");
        }
        ByteReader cli = at(cliAddress, optional).skip(8);
        metadata = at(cli.u32(), cli).take("the metadata", cli.u32());
    }

    ByteReader metadata() {
        return metadata;
    }

    /** Returns the IL of the method whose address is next in {@code row}. */
    ByteReader code(ByteReader row) {
        ByteReader body = at(row.u32(), row);
        int first = body.u8();
        long size = switch (first & 3) {
            case TINY_BODY -> first >> 2;
            case FAT_BODY -> body.take("a method's header", 11).skip(3).u32();
            default -> throw body.fault("a method's header is malformed");
        };
        return body.take("a method's code", size);
    }

    private ByteReader at(long address, ByteReader source) {
        for (Section section : sections) {
            if (address >= section.address && address - section.address < section.bytes.size()) {
                return section.bytes.from(address - section.address, source);
            }
        }
        throw source.fault("address 0x" + Long.toHexString(address) + " is in no section");
    }
}
