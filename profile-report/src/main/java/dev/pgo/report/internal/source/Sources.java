package dev.pgo.report.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.format.support.ProfileException;
import dev.pgo.report.internal.words.Names;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The source files under some folders, at any depth. A profile's file names are only looked up among those files, so
 * a profile cannot make a report quote anything outside the folders.
 */
public final class Sources {
    private static final long LARGEST_FILE = 16 << 20;

    private final Map<String, List<Path>> byName = new HashMap<>();
    private final Map<Path, List<String>> read = new HashMap<>();

    /**
     * Lists the folders' files. Where two could be a method's source, the earlier folder wins.
     *
     * @throws ProfileException if one of them is not a folder
     */
    public Sources(List<Path> folders) {
        for (Path folder : folders) {
            if (!Files.isDirectory(folder)) {
                throw new ProfileException(
                        folder + ": no such folder", "Give --sources a folder with the program's source files in it.");
            }
            for (Path file : filesUnder(folder)) {
                byName.computeIfAbsent(String.valueOf(file.getFileName()), name -> new ArrayList<>())
                        .add(file);
            }
        }
    }

    /**
     * Returns the lines of a method's source file, or none if it is not there. The file is the one in the folder of the
     * method's package; failing that, one that declares the package; and for a method without one, the only file of its name.
     *
     * @param method the method's name in the profile
     * @param source the name of its source file in the profile
     */
    public List<String> lines(String method, String source) {
        List<Path> candidates = byName.getOrDefault(source.substring(source.lastIndexOf('/') + 1), List.of());
        String owner = Names.owner(method);
        String packageName = owner.substring(0, Math.max(0, owner.lastIndexOf('.')));
        for (Path file : candidates) {
            String folder = String.valueOf(file.toAbsolutePath().normalize().getParent());
            if (folder.replace('\\', '.').replace('/', '.').endsWith("." + packageName)) {
                return linesOf(file);
            }
        }
        if (packageName.isEmpty()) {
            return candidates.size() == 1 ? linesOf(candidates.get(0)) : List.of();
        }
        for (Path file : candidates) {
            for (String line : linesOf(file)) {
                if (line.replace(';', ' ').strip().equals("package " + packageName)) {
                    return linesOf(file);
                }
            }
        }
        return List.of();
    }

    /** Returns one line, counted from 1, without its indentation; or an empty string if there is no such line. */
    public String line(String method, String source, int line) {
        List<String> lines = lines(method, source);
        return line < 1 || line > lines.size() ? "" : lines.get(line - 1).strip();
    }

    private List<String> linesOf(Path file) {
        return read.computeIfAbsent(file, key -> {
            try {
                return new String(Files.readAllBytes(file), UTF_8)
                        .replace("\uFEFF", "")
                        .lines()
                        .toList();
            } catch (IOException e) {
                throw ProfileException.cannotRead(file, e);
            }
        });
    }

    private static List<Path> filesUnder(Path folder) {
        List<Path> files = new ArrayList<>();
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                            boolean hidden = !inner.equals(folder)
                                    && String.valueOf(inner.getFileName()).startsWith(".");
                            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (attributes.isRegularFile() && attributes.size() <= LARGEST_FILE) {
                                files.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) {
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        }
        files.sort(null);
        return files;
    }
}
