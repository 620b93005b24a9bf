package dev.pgo.interop.internal.input;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.format.Readers;
import dev.pgo.interop.internal.llvm.ProfdataFormat;
import dev.pgo.interop.internal.llvm.ProftextFormat;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files under a folder, sorted into profiles and strays. Links are followed, and each file is met once. */
public final class Folder {
    private static final int STRAYS_NAMED = 3;

    private final Path root;
    private final Set<Path> excluded = new HashSet<>();
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> profiles = new ArrayList<>();
    private final List<Path> strays = new ArrayList<>();
    private final Map<Path, Path> replaced = new HashMap<>();

    private Folder(Path root) {
        this.root = root;
    }

    /** Lists a folder, without its hidden files and without the excluded ones. */
    public static Folder list(Path root, List<Path> excluded) {
        Folder folder = new Folder(root);
        for (Path file : excluded) {
            folder.excluded.add(identity(file));
        }
        folder.seen.addAll(folder.excluded);
        folder.seen.add(identity(root));
        folder.visit(root, identity(root));
        return folder;
    }

    /** Returns the profiles by path: one for each file, or for each run of a {@link FolderFormat}. */
    public List<FileSource> sources(Readers readers) {
        List<FileSource> sources = new ArrayList<>();
        Map<FolderFormat, List<Path>> members = new LinkedHashMap<>();
        for (Path file : profiles) {
            if (Formats.ofInput(file) instanceof FolderFormat format) {
                members.computeIfAbsent(format, unused -> new ArrayList<>()).add(file);
            } else {
                sources.add(new FileSource(file, readers));
            }
        }
        members.forEach((format, all) -> format.runs(root, all, PathDate::endsInDate)
                .forEach((run, files) -> sources.add(new FileSource(run, files, readers))));
        return sources;
    }

    public List<Path> strays() {
        return strays;
    }

    /** Names the first few strays. */
    public String describeStrays() {
        List<String> names = strays.stream()
                .limit(STRAYS_NAMED)
                .map(file -> root.relativize(file) + aside(file))
                .toList();
        int more = strays.size() - names.size();
        return String.join(", ", names) + (more > 0 ? " and " + more + " more" : "");
    }

    private void visit(Path folder, Path real) {
        Map<String, Path> entries = entries(folder);
        for (Map.Entry<String, Path> named : entries.entrySet()) {
            Path entry = named.getValue();
            Path identity = Files.isSymbolicLink(entry) ? identity(entry) : real.resolve(entry.getFileName());
            if (!seen.add(identity)) {
                continue;
            }
            Path made = madeFrom(named.getKey(), entries);
            if (Files.isDirectory(entry)) {
                visit(entry, identity);
            } else if (made != null) {
                strays.add(entry);
                replaced.put(entry, made);
            } else {
                (isProfile(entry) ? profiles : strays).add(entry);
            }
        }
    }

    // Sorted as strings, because paths order differently from one system to the next.
    private static Map<String, Path> entries(Path folder) {
        Map<String, Path> entries = new TreeMap<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path entry : stream) {
                String name = String.valueOf(entry.getFileName());
                if (!name.startsWith(".")) {
                    entries.put(name, entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw ProfileException.cannotRead(folder, new IOException(e));
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        }
        return entries;
    }

    /** The ending decides first, so that a damaged profile fails by name rather than passing for a stray. */
    private static boolean isProfile(Path file) {
        return Formats.ofInput(file) != null
                || (Files.isRegularFile(file) && new AnyFormat(file, new Readers()).isProfile());
    }

    /** Returns the file beside an LLVM profile that llvm-profdata made of it, and that has its counts too. */
    private @Nullable Path madeFrom(String name, Map<String, Path> neighbours) {
        ProfileFormat format = Formats.named(name);
        if (format == null || !format.isQuickToRead()) {
            return null;
        }
        String stem = name.substring(0, name.length() - format.ending().length());
        for (ProfileFormat later : List.of(new ProftextFormat(), new ProfdataFormat())) {
            Path made = neighbours.get(stem + later.ending());
            if (!later.ending().equals(format.ending()) && made != null && !excluded.contains(identity(made))) {
                return made;
            }
        }
        return null;
    }

    private String aside(Path stray) {
        Path made = replaced.get(stray);
        if (made != null) {
            return " [taken to be in " + made.getFileName() + "]";
        }
        return Files.isRegularFile(stray) ? new AnyFormat(stray, new Readers()).aside() : "";
    }

    private static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            // An output that is not there yet, or a broken link, whose read will say so.
            return file.toAbsolutePath().normalize();
        }
    }
}
