package dev.pgo.collector.internal.attach;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** What Linux tells about a process. */
final class ProcFolder {
    private static final Path SELF = Path.of("/proc/self");
    private static final long SIGQUIT = 1 << 2;

    private final long pid;
    private final Path folder;

    ProcFolder(long pid) {
        this.pid = pid;
        this.folder = Path.of("/proc", Long.toString(pid));
    }

    static boolean isAvailable() {
        return Files.exists(SELF.resolve("maps"));
    }

    Path tmp() {
        return folder.resolve("root/tmp");
    }

    /** A process that its parent has not waited for still counts as alive elsewhere. */
    boolean hasEnded() {
        try {
            return status(folder, "State").get(0).matches("[ZX]");
        } catch (IOException e) {
            return !Files.exists(folder);
        }
    }

    /** Throws unless this is a HotSpot JVM of our user that takes SIGQUIT as a request to attach, or needs none. */
    void check() {
        try {
            if (hasEnded()) {
                throw Refusal.NO_PROCESS.of(pid);
            }
            if (!status(folder, "Uid").get(1).equals(status(SELF, "Uid").get(1))) {
                throw Refusal.OTHER_USER.of(pid);
            }
            // A thread's id has a folder too, and OpenJ9 has a library of the same name.
            String maps = read(folder.resolve("maps"));
            if (!status(folder, "Tgid").get(0).equals(Long.toString(pid))
                    || maps.lines().noneMatch(line -> line.contains("/libjvm.so") && line.contains(" r-x"))
                    || maps.contains("/libj9vm")) {
                throw Refusal.NOT_A_JVM.of(pid);
            }
            if (status(folder, "State").get(0).equalsIgnoreCase("T")) {
                throw Refusal.STOPPED.of(pid);
            }
            // Older JDKs look into the process's own /tmp only if it also has ids of its own, as in a container.
            if (Runtime.version().feature() < 25
                    && idInside().equals(Long.toString(pid))
                    && !Files.isSameFile(tmp(), Path.of("/tmp"))) {
                throw Refusal.PRIVATE_TMP.of(pid);
            }
            if (!isListening()) {
                checkSignal();
            }
        } catch (NoSuchFileException e) {
            throw Refusal.NO_PROCESS.of(pid);
        } catch (AccessDeniedException e) {
            throw Refusal.OTHER_USER.of(pid);
        } catch (IOException e) {
            throw ProfileException.cannotRead(folder, e);
        }
    }

    private boolean isListening() throws IOException {
        return Files.exists(tmp().resolve(".java_pid" + idInside()));
    }

    /** Returns the id by which the process knows itself, which differs in a container. */
    String idInside() throws IOException {
        List<String> ids = status(folder, "NSpid");
        String inside = ids.get(ids.size() - 1);
        return inside.isEmpty() ? Long.toString(pid) : inside;
    }

    /** With attaching off, the signal would put a thread dump on the host's standard output. */
    private void checkSignal() throws IOException {
        String options = read(folder.resolve("environ")) + read(folder.resolve("cmdline"));
        if (options.lastIndexOf("-XX:+DisableAttachMechanism") > options.lastIndexOf("-XX:-DisableAttachMechanism")) {
            throw Refusal.ATTACH_OFF.of(pid);
        }
        String caught = status(folder, "SigCgt").get(0);
        if (caught.isEmpty() || (Character.digit(caught.charAt(caught.length() - 1), 16) & SIGQUIT) == 0) {
            throw Refusal.NOT_LISTENING.of(pid);
        }
    }

    /** Returns the words of one line of the status, or one empty word. */
    private static List<String> status(Path process, String key) throws IOException {
        String line = read(process.resolve("status"))
                .lines()
                .filter(each -> each.startsWith(key + ":"))
                .findFirst()
                .orElse(key + ":");
        return List.of(line.substring(key.length() + 1).strip().split("\\s+"));
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
    }
}
