package dev.pgo.report.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.support.ProfileException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The source files under some folders.
 *
 * <p>Reports get published and profiles may come from anywhere, so a name in a profile is never made into a path: it
 * only picks among the files that a walk of the folders found. The walk follows no link and enters no hidden folder.
 */
public final class Sources {
    private static final long MAX_FILE_BYTES = 8 << 20;
    private static final Pattern PACKAGE = Pattern.compile("\\s*package\\s+([^\\s;]+)");

    private record Wanted(String packageName, String path) {}

    private final Map<String, List<Path>> byName = new HashMap<>();
    private final Map<Wanted, List<String>> found = new HashMap<>();

    /**
     * Lists the files under source roots, or under folders that hold source roots. Earlier folders win.
     *
     * @throws ProfileException if one is no folder
     */
    public Sources(List<Path> folders) {
        for (Path folder : folders) {
            if (!Files.isDirectory(folder)) {
                throw new ProfileException(
                        folder + ": no such folder", "Give --sources a folder of source files, such as src/main/java.");
            }
            for (Path file : filesUnder(folder)) {
                byName.computeIfAbsent(file.getFileName().toString(), name -> new ArrayList<>())
                        .add(file);
            }
        }
    }

    /** Returns all lines of the file that holds a method, or none if it is not there or is over 8 MiB. */
    public List<String> lines(String methodName, String sourceFile) {
        if (byName.isEmpty()) {
            return List.of();
        }
        String packageName = MethodName.of(methodName) instanceof JvmName name ? name.group() : "";
        return found.computeIfAbsent(new Wanted(packageName, sourceFile.replace('\\', '/')), this::find);
    }

    /** Returns one line, counted from 1, without its indentation; or an empty string if there is no such line. */
    public String line(String methodName, String sourceFile, int line) {
        List<String> lines = lines(methodName, sourceFile);
        return line < 1 || line > lines.size() ? "" : lines.get(line - 1).strip();
    }

    private List<String> find(Wanted wanted) {
        List<String> parts = List.of(wanted.path().split("/", -1));
        List<Path> candidates = new ArrayList<>(byName.getOrDefault(parts.get(parts.size() - 1), List.of()));
        // A compiler's path tells net/util.c from db/util.c.
        candidates.sort(Comparator.comparingInt(file -> -sharedEnding(file, parts)));
        String ending = File.separator + wanted.packageName().replace('.', File.separatorChar);
        for (Path file : candidates) {
            if (String.valueOf(file.getParent()).endsWith(ending)) {
                List<String> lines = read(file);
                // Scala may spell a package in several clauses, but x.a.B must not pass for a.B.
                if (wanted.packageName().startsWith(declaredPackage(lines))) {
                    return lines;
                }
            }
        }
        // Kotlin and Scala files need not lie in their package's folder.
        for (Path file : candidates) {
            List<String> lines = read(file);
            if (declaredPackage(lines).equals(wanted.packageName())) {
                return lines;
            }
        }
        return List.of();
    }

    private static int sharedEnding(Path file, List<String> parts) {
        int shared = 0;
        while (shared < Math.min(parts.size(), file.getNameCount())
                && file.getName(file.getNameCount() - 1 - shared)
                        .toString()
                        .equals(parts.get(parts.size() - 1 - shared))) {
            shared++;
        }
        return shared;
    }

    private static String declaredPackage(List<String> lines) {
        for (String line : lines) {
            Matcher declaration = PACKAGE.matcher(line);
            if (declaration.lookingAt()) {
                return declaration.group(1);
            }
        }
        return "";
    }

    private static List<String> read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    /** Returns the files, shallowest first, so that a source comes before its copy in a build folder. */
    private static List<Path> filesUnder(Path folder) {
        List<Path> files = new ArrayList<>();
        try {
            Path root = folder.toRealPath();
            Files.walkFileTree(root, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    return directory.equals(root) || !isHidden(directory)
                            ? FileVisitResult.CONTINUE
                            : FileVisitResult.SKIP_SUBTREE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile() && attributes.size() <= MAX_FILE_BYTES && !isHidden(file)) {
                        files.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                    if (file.equals(root)) {
                        throw failure;
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        }
        files.sort(Comparator.comparingInt(Path::getNameCount).thenComparing(Comparator.naturalOrder()));
        return files;
    }

    private static boolean isHidden(Path path) {
        return path.getFileName().toString().startsWith(".");
    }
}
