package dev.pgo.interop.internal.input;

import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.afdo.AfdoFormat;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.gcc.GcdaFormat;
import dev.pgo.interop.internal.iprof.IprofFormat;
import dev.pgo.interop.internal.jfr.JfrFormat;
import dev.pgo.interop.internal.llvm.ProfdataFormat;
import dev.pgo.interop.internal.llvm.ProfrawFormat;
import dev.pgo.interop.internal.llvm.ProftextFormat;
import dev.pgo.interop.internal.mibc.MibcFormat;
import dev.pgo.interop.internal.pprof.GoFormat;
import dev.pgo.interop.internal.pprof.PprofFormat;
import dev.pgo.interop.internal.prof.ProfFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The list of file formats. All code that deals with files asks here. */
public final class Formats {
    // Content is offered to them in this order, so those with a magic number come first.
    private static final List<ProfileFormat> ALL = List.of(
            new ProfFormat(),
            new JfrFormat(),
            new AfdoFormat(),
            new ProfdataFormat(),
            new ProfrawFormat(),
            new ProftextFormat(),
            new GcdaFormat(),
            new MibcFormat(),
            new IprofFormat(),
            new PprofFormat(".pb.gz"),
            new PprofFormat(".pprof"),
            new GoFormat());

    private static final String GZIP = ".gz";

    /** What editors, patch, cp --backup and gzip add to the name of a copy. */
    private static final Pattern COPY = Pattern.compile("(?i)(\\.~\\d+~|~|\\.(bak|backup|orig|old|gz))$");

    private Formats() {}

    /** Returns the format that a name's ending stands for, in any letter case. */
    public static @Nullable ProfileFormat named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (ProfileFormat format : ALL) {
            if (lower.endsWith(format.ending())) {
                return format;
            }
        }
        return null;
    }

    /** Returns the format that an input's name stands for, gzipped or not. */
    public static @Nullable ProfileFormat ofInput(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        ProfileFormat format = named(name);
        return format == null && name.endsWith(GZIP) ? named(name.substring(0, name.length() - GZIP.length())) : format;
    }

    /** Returns the name of the file of which this is a backup or a packed copy, or else the name itself. */
    static String original(String name) {
        String shorter = named(name) != null ? name : COPY.matcher(name).replaceFirst("");
        return shorter.equals(name) ? name : original(shorter);
    }

    /** Returns a name without the endings of a copy and of a format. */
    static String stem(String name) {
        String original = original(name);
        ProfileFormat format = named(original);
        return original.substring(
                0, original.length() - (format == null ? 0 : format.ending().length()));
    }

    /** Returns the format that an output's name stands for. A folder, or a new name with no ending, takes a folder's. */
    public static @Nullable ProfileFormat ofOutput(Path file) {
        ProfileFormat named = named(file.toString());
        if (named != null && !(named instanceof FolderFormat)) {
            return named;
        }
        boolean isFolder = Files.exists(file)
                ? Files.isDirectory(file)
                : String.valueOf(file.getFileName()).matches("\\.|[^.]*");
        return isFolder
                ? ALL.stream()
                        .filter(FolderFormat.class::isInstance)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    /** Returns the format of a file's content. Its name only chooses among formats that share a reader. */
    static @Nullable ProfileFormat of(Path file, Head head) throws IOException {
        ProfileFormat named = ofInput(file);
        if (named != null && named.recognises(head)) {
            return named;
        }
        for (ProfileFormat format : ALL) {
            if (format.recognises(head)) {
                return format;
            }
        }
        return null;
    }

    /** Lists the formats that are read, as in {@code .prof, .proftext (LLVM) or .iprof (GraalVM)}. */
    public static String listRead() {
        return list(ALL, false);
    }

    /** Lists the formats that are written: all of them, or those that can hold a toolchain's profiles. */
    public static String listWritten(@Nullable Toolchain toolchain) {
        List<ProfileFormat> written = new ArrayList<>();
        for (ProfileFormat format : ALL) {
            if (format.isWritten() && (toolchain == null || format.holds(toolchain))) {
                written.add(format);
            }
        }
        return list(written, true);
    }

    private static String list(List<ProfileFormat> formats, boolean outputs) {
        List<String> names = new ArrayList<>();
        for (ProfileFormat format : formats) {
            String ending = outputs && format instanceof FolderFormat ? "a slash" : format.ending();
            names.add(format instanceof ProfFormat ? ending : ending + " (" + format.maker() + ")");
        }
        String last = names.remove(names.size() - 1);
        return names.isEmpty() ? last : String.join(", ", names) + " or " + last;
    }
}
