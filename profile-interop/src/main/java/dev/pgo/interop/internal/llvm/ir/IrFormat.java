package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.internal.build.CodeFormat;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The instrumented IR that clang and rustc dump, one {@code .ll} file for each unit. */
public final class IrFormat implements CodeFormat {
    static final String HOW_TO_MAKE = "Build into an empty DIR with clang's -fprofile-generate -gline-tables-only"
            + " -mllvm -print-before=instrprof -mllvm -ir-dump-directory=DIR, or with rustc's -Cprofile-generate"
            + " -Cdebuginfo=line-tables-only -Cllvm-args=-print-before=instrprof -Cllvm-args=-ir-dump-directory=DIR.";

    /** The version of a function's source file, and the dump that first showed it. */
    private record Seen(String checksum, Path dump) {}

    private record InFile(String function, String path) {}

    @Override
    public List<String> endings() {
        return List.of(".ll");
    }

    @Override
    public String howToMake() {
        return HOW_TO_MAKE;
    }

    @Override
    public BuildCode read(Path root, List<Path> files) {
        Set<MethodShape> shapes = new TreeSet<>();
        Map<InFile, Seen> versions = new HashMap<>();
        for (Path file : files) {
            try (InputStream in = Files.newInputStream(file)) {
                IrLines lines = new IrLines(file, in);
                do {
                    new ModuleReader(lines).read((shape, source) -> {
                        requireOneVersion(versions, shape, source, file);
                        shapes.add(shape);
                    });
                } while (lines.peek() != null);
            } catch (IOException e) {
                throw ProfileException.cannotRead(file, e);
            }
        }
        if (shapes.isEmpty()) {
            throw new ProfileException(root + ": the IR has no function with counters", HOW_TO_MAKE);
        }
        return new BuildCode(root.toString(), Toolchain.LLVM, shapes, Facts.NONE, howToMake());
    }

    /**
     * A compiler leaves the dumps of earlier builds in the folder, and those would make a stale record look current.
     * A configure script compiles many versions of one file, each with a {@code main}.
     */
    private static void requireOneVersion(
            Map<InFile, Seen> versions, MethodShape shape, DebugInfo.File source, Path dump) {
        if (source.checksum().isEmpty() || shape.name().equals("main")) {
            return;
        }
        Seen first = versions.putIfAbsent(new InFile(shape.name(), source.path()), new Seen(source.checksum(), dump));
        if (first != null && !first.checksum.equals(source.checksum())) {
            throw new ProfileException(
                    dump + ": it is of another build than " + first.dump + ", as " + source.name() + " differs",
                    HOW_TO_MAKE);
        }
    }
}
