package dev.pgo.collector.internal.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A running HotSpot JVM of this user. The JDK begins an attach with SIGQUIT, which ends most other programs, so a
 * process is examined first and gets no signal unless it passes.
 */
public final class TargetJvm {
    private static final int OLDEST_JAVA = 17;
    private static final Path TMP = Path.of("/tmp");

    private final ProcessHandle process;
    private final @Nullable ProcFolder proc;

    private TargetJvm(ProcessHandle process, @Nullable ProcFolder proc) {
        this.process = process;
        this.proc = proc;
    }

    /** Throws {@link ProfileException} unless the process is one to attach to. */
    public static TargetJvm of(long pid) {
        ProcessHandle process = ProcessHandle.of(pid)
                .filter(found -> pid > 0 && pid <= Integer.MAX_VALUE)
                .orElseThrow(() -> Refusal.NO_PROCESS.of(pid));
        if (ProcFolder.isAvailable()) {
            ProcFolder proc = new ProcFolder(pid);
            proc.check();
            return new TargetJvm(process, proc);
        }
        if (!process.info().user().equals(ProcessHandle.current().info().user())) {
            throw Refusal.OTHER_USER.of(pid);
        }
        if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
            throw Refusal.NOT_LISTED.of(pid);
        }
        return new TargetJvm(process, null);
    }

    public boolean isAlive() {
        return process.isAlive() && (proc == null || !proc.hasEnded());
    }

    /** Returns the temporary folder that both processes can reach, by the JVM's name for it. */
    public Path temporaryInside() {
        return proc == null ? Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath() : TMP;
    }

    /** Returns that folder by our name for it, which differs if the JVM has a private {@code /tmp}. */
    public Path temporaryOutside() throws IOException {
        Path reached = proc == null ? temporaryInside() : proc.tmp();
        return Files.isSameFile(reached, temporaryInside()) ? temporaryInside() : reached;
    }

    /** Loads an agent, given as the JVM sees it, if the metaspace has room. Returns when its entry point has. */
    public void load(Path jar, String argument, Metaspace metaspace) {
        long pid = process.pid();
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                Path socket =
                        temporaryOutside().resolve(".java_pid" + (proc == null ? Long.toString(pid) : proc.idInside()));
                // Windows attaches through a pipe.
                if (Files.exists(socket)) {
                    metaspace.requireRoom(pid, socket);
                }
                String java = jvm.getSystemProperties().getProperty("java.specification.version", "");
                if (!java.matches("\\d+") || Integer.parseInt(java) < OLDEST_JAVA) {
                    throw new ProfileException(
                            "process " + pid + " runs Java " + java,
                            "The agent needs Java " + OLDEST_JAVA + " or newer.");
                }
                jvm.loadAgent(jar.toString(), argument);
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException | IOException e) {
            String cause = String.valueOf(e.getMessage());
            if (cause.contains("does not support the attach mechanism")) {
                throw Refusal.ATTACH_OFF.of(pid);
            }
            if (cause.contains("EnableDynamicAgentLoading")) {
                throw Refusal.AGENTS_OFF.of(pid);
            }
            throw new ProfileException(
                    "process " + pid + " did not take the agent (" + cause.strip() + ")",
                    "It must be responsive, have the module java.instrument, and be able to read " + jar + ".",
                    e);
        }
    }
}
