package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.common.Text;
import dev.pgo.interop.internal.iprof.IprofReader;
import dev.pgo.interop.internal.iprof.IprofWriter;
import dev.pgo.interop.internal.jfr.JfrReader;
import dev.pgo.interop.internal.llvm.BinaryReader;
import dev.pgo.interop.internal.llvm.IndexedWriter;
import dev.pgo.interop.internal.llvm.ProftextReader;
import dev.pgo.interop.internal.llvm.ProftextWriter;
import dev.pgo.interop.internal.mibc.MibcFile;
import dev.pgo.interop.internal.mibc.MibcWriter;
import dev.pgo.interop.internal.pprof.PprofReader;
import dev.pgo.interop.internal.pprof.PprofWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The table of file formats. A row says how its files are named, told, read and written; all else that deals with
 * files asks here. Content is offered to the rows in order, so those with a magic number come first.
 *
 * <p>Rows have bodies rather than method references, which would load every reader on each start.
 */
public enum Format {
    PROF("pgo", Use.READ_AND_WRITTEN, ".prof") {
        @Override
        boolean recognises(Head head) {
            return ProfileReader.recognises(head.bytes());
        }

        @Override
        Profile read(Input input) throws IOException {
            return input.readers().prof().read(input.name(), input.in());
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            ProfileWriter.write(profile, out);
            return List.of();
        }
    },
    JFR("JFR", Use.READ, ".jfr") {
        @Override
        boolean recognises(Head head) {
            return head.startsWith("FLR\0");
        }

        @Override
        Profile read(Input input) throws IOException {
            return input.seekable()
                    ? JfrReader.read(input.name(), input.file())
                    : JfrReader.read(input.name(), input.in());
        }
    },
    PROFDATA("LLVM", Use.READ_AND_WRITTEN, ".profdata", Toolchain.LLVM) {
        @Override
        boolean recognises(Head head) {
            return BinaryReader.isIndexed(head.bytes());
        }

        @Override
        Profile read(Input input) throws IOException {
            return input.readers().llvm().read(input.name(), input.in(), input.size());
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return IndexedWriter.write(profile, out);
        }
    },
    PROFRAW("LLVM", Use.READ, ".profraw", Toolchain.LLVM) {
        @Override
        boolean recognises(Head head) {
            return BinaryReader.isRaw(head.bytes());
        }

        @Override
        Profile read(Input input) throws IOException {
            return PROFDATA.read(input);
        }

        @Override
        public Format writtenAs() {
            return PROFDATA;
        }
    },
    PROFTEXT("LLVM", Use.READ_AND_WRITTEN, ".proftext", Toolchain.LLVM) {
        @Override
        boolean recognises(Head head) throws IOException {
            return ProftextReader.recognises(head.text());
        }

        @Override
        boolean isProfile(Input input) throws IOException {
            // A title and a column of numbers starts as a bare .proftext does.
            return ProftextReader.hasCaptions(input.head().text()) || reads(input);
        }

        @Override
        boolean explains(Head head) throws IOException {
            return !head.text().contains("\0");
        }

        @Override
        Profile read(Input input) throws IOException {
            return ProftextReader.read(input.name(), Text.decode(input.in()));
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return ProftextWriter.write(profile, out);
        }
    },
    MIBC(".NET", Use.READ_AND_WRITTEN, ".mibc", Toolchain.DOTNET) {
        @Override
        boolean recognises(Head head) {
            return head.startsWith("MZ", "PK\3\4", "PK\5\6");
        }

        @Override
        boolean isProfile(Input input) throws IOException {
            return reads(input);
        }

        @Override
        Profile read(Input input) throws IOException {
            if (input.head().startsWith("MZ")) {
                return input.seekable() ? MibcFile.readBare(input.file()) : MibcFile.readBare(input.name(), input.in());
            }
            if (!input.seekable()) {
                throw new ProfileException(
                        input.name() + ": a zip cannot be read from a pipe or a gzip",
                        "Save it as a plain file first.");
            }
            return MibcFile.readZipped(input.file());
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return MibcWriter.write(profile, out);
        }
    },
    IPROF("GraalVM", Use.READ_AND_WRITTEN, ".iprof", Toolchain.JVM, Toolchain.GRAALVM) {
        @Override
        boolean recognises(Head head) throws IOException {
            return head.text().stripLeading().startsWith("{");
        }

        @Override
        boolean isProfile(Input input) throws IOException {
            return IprofReader.hasFields(input.head().text());
        }

        @Override
        boolean explains(Head head) throws IOException {
            return !head.text().contains("\0");
        }

        @Override
        Profile read(Input input) throws IOException {
            return IprofReader.read(input.name(), Text.decode(input.in()));
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return IprofWriter.write(profile, out);
        }
    },
    PPROF("pprof", Use.READ_AND_WRITTEN, ".pb.gz") {
        @Override
        boolean recognises(Head head) {
            return PprofReader.recognises(head.bytes());
        }

        @Override
        boolean explains(Head head) {
            return true;
        }

        @Override
        Profile read(Input input) throws IOException {
            return PprofReader.read(input.name(), input.in());
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return PprofWriter.write(profile, out);
        }
    },
    DOT_PPROF("pprof", Use.READ_AND_WRITTEN, ".pprof") {
        @Override
        boolean recognises(Head head) throws IOException {
            return PPROF.recognises(head);
        }

        @Override
        Profile read(Input input) throws IOException {
            return PPROF.read(input);
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return PPROF.write(profile, out);
        }
    },
    GO("Go", Use.READ_AND_WRITTEN, ".pgo", Toolchain.GO) {
        @Override
        boolean recognises(Head head) throws IOException {
            return PPROF.recognises(head);
        }

        @Override
        Profile read(Input input) throws IOException {
            return PPROF.read(input);
        }

        @Override
        public List<String> write(Profile profile, OutputStream out) throws IOException {
            return PPROF.write(profile, out);
        }
    };

    private enum Use {
        READ,
        WRITTEN,
        READ_AND_WRITTEN
    }

    private final String maker;
    private final Use use;
    private final String ending;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Toolchain> toolchains;

    /** Makes a row whose files hold the profiles of the given toolchains or, with none given, of any. */
    Format(String maker, Use use, String ending, Toolchain... toolchains) {
        this.maker = maker;
        this.use = use;
        this.ending = ending;
        this.toolchains = List.of(toolchains);
    }

    /** Returns whether content that starts so belongs to this row's reader. */
    boolean recognises(Head head) throws IOException {
        return false;
    }

    /** Returns whether a recognised file without a telling name is a profile, rather than other JSON or a jar. */
    boolean isProfile(Input input) throws IOException {
        return true;
    }

    /** Returns whether the reader can say what is wrong with a file that has this ending but is not recognised. */
    boolean explains(Head head) throws IOException {
        return false;
    }

    Profile read(Input input) throws IOException {
        throw new UnsupportedOperationException(ending + " is not read");
    }

    /** Writes a profile that this format {@link #holds}, and returns what it dropped. */
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        throw new UnsupportedOperationException(ending + " is not written");
    }

    /** Returns the format in which what was read from this one goes back to its user. */
    public Format writtenAs() {
        return isWritten() ? this : PROF;
    }

    public String ending() {
        return ending;
    }

    public String maker() {
        return maker;
    }

    public boolean isRead() {
        return use != Use.WRITTEN;
    }

    public boolean isWritten() {
        return use != Use.READ;
    }

    public boolean holds(Toolchain toolchain) {
        return toolchains.isEmpty() || toolchains.contains(toolchain);
    }

    /** Returns the format that a name's ending stands for, in any letter case. */
    public static @Nullable Format named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (Format format : values()) {
            if (lower.endsWith(format.ending)) {
                return format;
            }
        }
        return null;
    }

    /** Returns the readable format that an input's name stands for, gzipped or not. */
    public static @Nullable Format ofInput(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        Format format = named(name);
        if (format == null && name.endsWith(".gz")) {
            format = named(name.substring(0, name.length() - ".gz".length()));
        }
        return format != null && format.isRead() ? format : null;
    }

    /** Returns the format of a file's content. Its name only chooses among rows that share a reader. */
    static @Nullable Format of(Path file, Head head) throws IOException {
        Format named = ofInput(file);
        if (named != null && named.recognises(head)) {
            return named;
        }
        for (Format format : values()) {
            if (format.recognises(head)) {
                return format;
            }
        }
        return null;
    }

    /** Lists some formats for a message, as in {@code .prof, .proftext (LLVM) or .iprof (GraalVM)}. */
    public static String list(Predicate<Format> chosen) {
        List<String> names = new ArrayList<>();
        for (Format format : values()) {
            if (chosen.test(format)) {
                names.add(format == PROF ? format.ending : format.ending + " (" + format.maker + ")");
            }
        }
        String last = names.remove(names.size() - 1);
        return names.isEmpty() ? last : String.join(", ", names) + " or " + last;
    }

    final boolean reads(Input input) throws IOException {
        try {
            read(input);
            return true;
        } catch (ProfileException e) {
            return false;
        }
    }
}
