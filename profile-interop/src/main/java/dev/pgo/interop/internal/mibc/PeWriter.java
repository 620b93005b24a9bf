package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteWriter;

/** Puts method bodies and metadata into a Portable Executable of one section, for any processor (ECMA-335 II.25). */
final class PeWriter {
    private static final int FILE_ALIGNMENT = 0x200;
    private static final int SECTION_ALIGNMENT = 0x2000;
    private static final int CLI_HEADER_SIZE = 72;

    /** The address of the first body. The section starts with the CLI header. */
    static final int BODIES = SECTION_ALIGNMENT + CLI_HEADER_SIZE;

    private static final int PE_HEADER = 0x80;
    private static final int I386 = 0x14C;
    private static final int OPTIONAL_HEADER_SIZE = 224;
    private static final int EXECUTABLE_LARGE_DLL = 0x2022;
    private static final int PE32 = 0x10B;
    private static final int IMAGE_BASE = 0x40_0000;
    private static final int CONSOLE = 3;
    private static final int DLL_CHARACTERISTICS = 0x8540;
    private static final int DIRECTORIES = 16;
    private static final int READABLE_CODE = 0x6000_0020;
    private static final int IL_ONLY = 1;

    private PeWriter() {}

    static ByteWriter image(ByteWriter bodies, ByteWriter metadata) {
        ByteWriter section = new ByteWriter()
                .fixed(4, CLI_HEADER_SIZE)
                .fixed(2, 2, 5) // The runtime's version
                .fixed(4, BODIES + bodies.align(4).size(), metadata.size(), IL_ONLY);
        section.zeros(CLI_HEADER_SIZE - section.size()).bytes(bodies).bytes(metadata);
        int used = section.size();
        int stored = section.align(FILE_ALIGNMENT).size();
        int loaded = (SECTION_ALIGNMENT + used + SECTION_ALIGNMENT - 1) & -SECTION_ALIGNMENT;

        ByteWriter file = new ByteWriter().fixed(2, PeImage.DOS_MAGIC).zeros(PeImage.PE_POINTER - 2);
        file.fixed(4, PE_HEADER).align(PE_HEADER).fixed(4, PeImage.PE_MAGIC);
        file.fixed(2, I386, 1).zeros(12).fixed(2, OPTIONAL_HEADER_SIZE, EXECUTABLE_LARGE_DLL);

        file.fixed(2, PE32, 0).fixed(4, stored, 0, 0); // Sizes of code and data
        file.fixed(4, 0, SECTION_ALIGNMENT, 0, IMAGE_BASE); // No entry point; where code, data and the image start
        file.fixed(4, SECTION_ALIGNMENT, FILE_ALIGNMENT);
        file.fixed(2, 4, 0, 0, 0, 4, 0).fixed(4, 0); // Versions of the system, the image and the subsystem
        file.fixed(4, loaded, FILE_ALIGNMENT, 0).fixed(2, CONSOLE, DLL_CHARACTERISTICS);
        file.fixed(4, 1 << 20, 1 << 12, 1 << 20, 1 << 12, 0, DIRECTORIES); // Stack and heap
        file.zeros(8 * PeImage.CLI_DIRECTORY)
                .fixed(4, SECTION_ALIGNMENT, CLI_HEADER_SIZE)
                .zeros(8);

        file.terminated(".text").zeros(2).fixed(4, used, SECTION_ALIGNMENT, stored, FILE_ALIGNMENT);
        return file.zeros(12).fixed(4, READABLE_CODE).align(FILE_ALIGNMENT).bytes(section);
    }
}
