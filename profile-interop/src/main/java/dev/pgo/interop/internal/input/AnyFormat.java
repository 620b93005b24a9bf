package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.common.CountingStream;
import dev.pgo.interop.internal.common.Text;
import dev.pgo.interop.internal.common.Unpacked;
import dev.pgo.interop.internal.iprof.IprofReader;
import dev.pgo.interop.internal.llvm.ProftextReader;
import dev.pgo.interop.internal.mibc.MibcFile;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Hands a file or pipe, gzipped or not, to the reader of its format. A plain {@code .prof} never comes here. */
final class AnyFormat {
    private static final Pattern IPROF_FIELD =
            Pattern.compile("\"(types|[a-zA-Z]{1,20}Profiles)\"\\s*:\\s*\\[|\"signature\"\\s*:\\s*\\[");
    private static final Pattern LLVM_MARK = Pattern.compile("(?m)^(:|# Func Hash)");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./+][\\w./+-]*");

    private final Path file;
    private final ProfileReader reader;

    AnyFormat(Path file, ProfileReader reader) {
        this.file = file;
        this.reader = reader;
    }

    /** Returns whether a file with no telling ending is a profile, rather than other JSON, a jar or a library. */
    static boolean isProfile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(Format.HEAD);
            if (Format.of(head) == Format.GZIP) {
                try (InputStream unpacked = new GZIPInputStream(rejoin(head, in))) {
                    return isProfile(file, unpacked.readNBytes(Format.HEAD));
                }
            }
            return isProfile(file, head);
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isProfile(Path file, byte[] head) throws IOException {
        return switch (Format.of(head)) {
            case PROF, LLVM_BINARY -> true;
            // A title and a column of numbers starts as a bare .proftext does.
            case PROFTEXT -> LLVM_MARK.matcher(Format.text(head)).find() || reads(file);
            case JSON -> IPROF_FIELD.matcher(Format.text(head)).find();
            case ZIP, ASSEMBLY -> reads(file);
            case GZIP, UNKNOWN -> false;
        };
    }

    private static boolean reads(Path file) {
        try {
            new AnyFormat(file, new ProfileReader()).read();
            return true;
        } catch (ProfileException e) {
            return false;
        }
    }

    Profile read() {
        try (InputStream in = new CountingStream(Files.newInputStream(file))) {
            return read(in, false);
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    private Profile read(InputStream stream, boolean unpacked) throws IOException {
        byte[] head = stream.readNBytes(Format.HEAD);
        if (head.length == 0) {
            throw new ProfileException(file + ": the file is empty", "Copy or collect the profile again.");
        }
        InputStream in = rejoin(head, stream);
        String name = file.toString();
        boolean seekable = !unpacked && Files.isRegularFile(file);
        Format format = Format.of(head);
        if (format == Format.UNKNOWN && !Format.text(head).contains("\0")) {
            // Damage at the very start hides the format. The reader that the ending names can say what is wrong.
            format = endsWith(".proftext") ? Format.PROFTEXT : endsWith(".iprof") ? Format.JSON : format;
        }
        return switch (format) {
            case PROF -> reader.read(name, in);
            case PROFTEXT -> ProftextReader.read(name, Text.decode(in));
            case JSON -> IprofReader.read(name, Text.decode(in));
            case ASSEMBLY -> seekable ? MibcFile.readBare(file) : MibcFile.readBare(name, in);
            case ZIP -> {
                if (!seekable) {
                    throw new ProfileException(
                            name + ": a zip cannot be read from a pipe or a gzip", "Save it as a plain file first.");
                }
                yield MibcFile.readZipped(file);
            }
            case GZIP -> {
                if (unpacked) {
                    throw new ProfileException(name + ": it is gzipped twice", "Unpack it first.");
                }
                yield readGzipped(new CountingStream(in));
            }
            case LLVM_BINARY -> throw llvmBinary();
            case UNKNOWN -> throw unknown();
        };
    }

    private Profile readGzipped(CountingStream packed) throws IOException {
        try (InputStream in = new Unpacked(new GZIPInputStream(packed), packed)) {
            return read(in, true);
        } catch (ZipException | EOFException e) {
            throw new ProfileException(
                    file + ": byte " + packed.count() + ": cannot unpack the gzip: "
                            + (e instanceof EOFException ? "it is cut short" : e.getMessage()),
                    "Copy the file again or, if it is whole, unpack it first.",
                    e);
        }
    }

    private ProfileException llvmBinary() {
        String name = file.toString();
        String text = name.replaceFirst("(?i)\\.prof(raw|data)$", "") + ".proftext";
        return new ProfileException(
                name + ": this is a binary LLVM profile (.profraw or .profdata), and pgo reads LLVM's text form",
                "Turn it into text with: llvm-profdata merge --text " + shellWord(name) + " -o " + shellWord(text));
    }

    private ProfileException unknown() {
        return new ProfileException(
                file
                        + (endsWith(".pb")
                                ? ": pgo writes pprof files but does not read them"
                                : ": byte 0: not a profile that pgo reads"),
                "Give a .prof, a .mibc (.NET), a .proftext (LLVM) or an .iprof (GraalVM).");
    }

    private boolean endsWith(String ending) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(ending) || name.endsWith(ending + ".gz");
    }

    private static String shellWord(String path) {
        String word = path.startsWith("-") ? "./" + path : path;
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static InputStream rejoin(byte[] head, InputStream rest) {
        return new SequenceInputStream(new ByteArrayInputStream(head), rest);
    }
}
