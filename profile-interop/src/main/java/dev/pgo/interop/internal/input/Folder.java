package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FileNames;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.Readers;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The files under a folder, sorted into profiles and strays. Links are followed, and each file is met once. */
public final class Folder {
    private static final int NAMED = 3;

    private final Path root;
    private final Set<String> excluded = new HashSet<>();
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> profiles = new ArrayList<>();
    private final List<Path> strays = new ArrayList<>();
    private final List<Path> copies = new ArrayList<>();
    private final List<Path> emptyFiles = new ArrayList<>();

    private Folder(Path root) {
        this.root = root;
    }

    /** Lists a folder, without its hidden files and without the excluded ones or their backups. */
    public static Folder list(Path root, List<Path> excluded) {
        Folder folder = new Folder(root);
        for (Path file : excluded) {
            folder.excluded.add(FileNames.of(identity(file)));
            folder.seen.add(identity(file));
        }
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

    /** Returns the profiles as a command takes them: twins once, and without the empty files of dead processes. */
    public List<ProfileSource> runs(Readers readers) {
        List<FileSource> whole = new ArrayList<>();
        List<FileSource> empty = new ArrayList<>();
        sources(readers).forEach(source -> (source.isOfDeadProcess() ? empty : whole).add(source));
        empty.forEach(source -> emptyFiles.add(source.path));
        List<ProfileSource> runs = Twins.joined(whole, copies::add);
        runs.addAll(DeadRun.ofLostDays(empty, runs));
        return runs;
    }

    /** Returns what {@link #runs} left out, as one phrase for each kind of file. */
    public List<String> passedOver() {
        List<String> phrases = new ArrayList<>();
        if (!strays.isEmpty()) {
            phrases.add("what is not a readable profile: " + firstOf(strays, this::describe));
        }
        if (!copies.isEmpty()) {
            phrases.add("copies of other profiles: " + firstOf(copies, file -> ""));
        }
        if (!emptyFiles.isEmpty()) {
            phrases.add(DeadRun.describe(emptyFiles.size()) + firstOf(emptyFiles, file -> ""));
        }
        return phrases;
    }

    private String firstOf(List<Path> files, Function<Path, String> remark) {
        List<String> names = files.stream()
                .limit(NAMED)
                .map(file -> FileNames.of(root.relativize(file)) + remark.apply(file))
                .toList();
        int more = files.size() - names.size();
        return String.join(", ", names) + (more > 0 ? " and " + more + " more" : "");
    }

    private void visit(Path folder, Path real) {
        for (Path entry : entries(folder)) {
            Path identity = Files.isSymbolicLink(entry) ? identity(entry) : real.resolve(entry.getFileName());
            if (!seen.add(identity)) {
                continue;
            }
            if (Files.isDirectory(entry)) {
                visit(entry, identity);
            } else if (excluded.contains(Formats.original(FileNames.of(identity)))) {
                copies.add(entry);
            } else {
                (isProfile(entry) ? profiles : strays).add(entry);
            }
        }
    }

    // Sorted as strings, because paths order differently from one system to the next.
    private static Collection<Path> entries(Path folder) {
        Map<String, Path> entries = new TreeMap<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path entry : stream) {
                if (!String.valueOf(entry.getFileName()).startsWith(".")) {
                    // Another file may really be named as this one's bytes are escaped.
                    entries.put(FileNames.of(entry) + "\0" + entry, entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw ProfileException.cannotRead(folder, new IOException(e));
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        }
        return entries.values();
    }

    /** The ending decides first, so that a damaged profile fails by name rather than passing for a stray. */
    private static boolean isProfile(Path file) {
        return Formats.ofInput(file) != null
                || (Files.isRegularFile(file) && new AnyFormat(file, new Readers()).isProfile());
    }

    private String describe(Path stray) {
        return Files.isRegularFile(stray) ? new AnyFormat(stray, new Readers()).describeStray() : "";
    }

    static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            // An output that is not there yet, or a broken link, whose read will say so.
            return file.toAbsolutePath().normalize();
        }
    }
}
