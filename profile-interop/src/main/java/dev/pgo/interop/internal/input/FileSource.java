package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.folder.Members;
import dev.pgo.interop.internal.format.FileNames;
import dev.pgo.interop.internal.format.FolderFormat;
import dev.pgo.interop.internal.format.ProfileFormat;
import dev.pgo.interop.internal.format.Readers;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A profile in any format: a file, or one run's folder. */
public final class FileSource implements ProfileSource {
    final Path path;
    private final List<Path> members;
    private final Readers readers;
    private final @Nullable ProfileFormat named;
    // A pipe can be read only once, so its profile is kept.
    private @Nullable Profile piped;
    // Most formats have no header apart. What was read to make one is kept for the next read, if memory allows.
    private @Nullable SoftReference<Profile> readForHeader;

    public FileSource(Path path, Readers readers) {
        this(path, List.of(), readers);
    }

    /** Makes the source of a run's folder, whose members are the files of one {@link FolderFormat}. */
    FileSource(Path path, List<Path> members, Readers readers) {
        this.path = path;
        this.members = members;
        this.readers = readers;
        this.named = Formats.ofInput(members.isEmpty() ? path : members.get(0));
    }

    @Override
    public Optional<Path> file() {
        return Optional.of(path);
    }

    /** Returns the files of a run's folder, by their paths below it. */
    public Map<String, Path> members(FolderFormat format) {
        return Members.of(path, members, format);
    }

    /** Returns whether it is a run's folder. */
    boolean isFolder() {
        return !members.isEmpty();
    }

    /** Returns whether it is the empty file that a process leaves when it dies before it writes its counts. */
    public boolean isOfDeadProcess() {
        try {
            return named != null && named.isMadeAtStartUp() && Files.isRegularFile(path) && Files.size(path) == 0;
        } catch (IOException e) {
            throw ProfileException.cannotRead(path, e);
        }
    }

    /** Returns the format of the content. */
    public ProfileFormat format() {
        return named != null && !members.isEmpty() ? named : new AnyFormat(path, readers).format();
    }

    @Override
    public String name() {
        return FileNames.of(path);
    }

    @Override
    public synchronized Header header() {
        try {
            // The ending is only a hint here: a wrong one costs time.
            boolean readAgain = named != null && named.ofUntimedRuns() != null;
            Header header = !readAgain && Files.isRegularFile(path) ? new AnyFormat(path, readers).readHeader() : null;
            if (header == null) {
                Profile profile = readWhole();
                readForHeader = readAgain ? null : new SoftReference<>(profile);
                header = profile.header();
            }
            return dated(header);
        } catch (ProfileException e) {
            throw e.of(name());
        }
    }

    @Override
    public Header datedHeader() {
        try {
            Toolchain untimed = isFolder() || !Files.isRegularFile(path) ? null : format().ofUntimedRuns();
            Header header =
                    untimed == null ? header() : dated(Header.builder(untimed).build());
            if (header.start() == null) {
                PathDate.requireAgreement(path);
            }
            return header;
        } catch (ProfileException e) {
            throw e.of(name());
        }
    }

    @Override
    public synchronized Profile read() {
        try {
            Profile profile = readWhole();
            return profile.withHeader(dated(profile.header()));
        } catch (ProfileException e) {
            throw e.of(name());
        }
    }

    private Header dated(Header header) {
        return header.start() != null ? header : PathDate.dated(header, path);
    }

    private Profile readWhole() {
        Profile kept = piped != null || readForHeader == null ? piped : readForHeader.get();
        readForHeader = null;
        if (kept != null) {
            return kept;
        }
        if (named instanceof FolderFormat format && !members.isEmpty()) {
            return format.read(members(format), readers);
        }
        Profile profile = new AnyFormat(path, readers).read();
        piped = Files.isRegularFile(path) ? null : profile;
        return profile;
    }
}
