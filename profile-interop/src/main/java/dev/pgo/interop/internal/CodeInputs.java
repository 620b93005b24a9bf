package dev.pgo.interop.internal;

import dev.pgo.format.internal.build.CodeFormat;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.gcc.GcnoFormat;
import dev.pgo.interop.internal.llvm.ir.IrFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads builds: files or folders that describe code. Instances are immutable. */
public final class CodeInputs {
    /** Every kind of build that this module reads. */
    private static final List<CodeFormat> FORMATS = List.of(new IrFormat(), new GcnoFormat());

    private final List<CodeFormat> formats;

    /** Makes a reader of this module's kinds of build, and of those that other modules add. */
    public CodeInputs(CodeFormat... others) {
        formats = Stream.concat(FORMATS.stream(), Stream.of(others)).toList();
    }

    /**
     * Reads a build.
     *
     * @throws ProfileException if it holds no code, code of several kinds, or a damaged file
     */
    public BuildCode read(Path build) {
        List<Path> files = filesIn(build);
        List<CodeFormat> found = formats.stream()
                .filter(format -> files.stream().anyMatch(file -> isOf(format, file)))
                .toList();
        if (found.isEmpty()) {
            throw new ProfileException(
                    build + ": it holds no " + endings(formats) + " files",
                    formats.stream().map(CodeFormat::howToMake).collect(Collectors.joining(" ")));
        }
        if (found.size() > 1) {
            throw new ProfileException(
                    build + ": it holds the code of several toolchains (" + endings(found) + ")",
                    "Give the folder of one build.");
        }
        CodeFormat format = found.get(0);
        return format.read(
                build, files.stream().filter(file -> isOf(format, file)).toList());
    }

    private static boolean isOf(CodeFormat format, Path file) {
        return format.endings().stream().anyMatch(file.toString()::endsWith);
    }

    private static String endings(List<CodeFormat> formats) {
        return formats.stream().flatMap(format -> format.endings().stream()).collect(Collectors.joining(", "));
    }

    private static List<Path> filesIn(Path build) {
        try (Stream<Path> walk = Files.walk(build, FileVisitOption.FOLLOW_LINKS)) {
            return walk.filter(Files::isRegularFile)
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        } catch (IOException e) {
            throw ProfileException.cannotRead(build, e);
        } catch (UncheckedIOException e) {
            throw ProfileException.cannotRead(build, new IOException(e.getMessage(), e));
        }
    }
}
