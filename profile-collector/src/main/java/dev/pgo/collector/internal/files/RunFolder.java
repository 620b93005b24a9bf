package dev.pgo.collector.internal.files;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The temporary folder of one collected command. It holds the agent jar, the settings, and for each JVM a marker from
 * its start and then its profile. Settings travel in a file so that no shell or JVM option syntax can mangle them.
 */
public final class RunFolder {
    /** The agent's whole argument when its jar is in such a folder. */
    public static final String ARGUMENT = "collect";

    private final Path folder;

    public RunFolder(Path folder) {
        this.folder = folder;
    }

    public Path agentJar() {
        return folder.resolve("pgo-agent.jar");
    }

    public boolean exists() {
        return Files.isDirectory(folder);
    }

    /** Stores pairs of key and value. */
    public void writeSettings(List<String[]> settings) throws IOException {
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(folder.resolve("settings")))) {
            out.writeInt(settings.size());
            for (String[] setting : settings) {
                out.writeUTF(setting[0]);
                out.writeUTF(setting[1]);
            }
        }
    }

    public List<String[]> readSettings() throws IOException {
        try (DataInputStream in = new DataInputStream(
                new FileInputStream(folder.resolve("settings").toFile()))) {
            List<String[]> settings = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                settings.add(new String[] {in.readUTF(), in.readUTF()});
            }
            return settings;
        }
    }

    /** Announces a JVM, and returns the file that is its alone. */
    public Path claimPart() throws IOException {
        int jvm = 0;
        while (!marker(jvm).toFile().createNewFile()) {
            jvm++;
        }
        return part(jvm);
    }

    /** Returns how many JVMs have started. */
    public int started() {
        int jvm = 0;
        while (Files.exists(marker(jvm))) {
            jvm++;
        }
        return jvm;
    }

    /** Returns where a JVM writes, numbered from 0 in order of start. */
    public Path part(int jvm) {
        return folder.resolve("jvm-" + jvm + ".prof");
    }

    /** Deletes a folder of ours. A JVM may still hold a file, so what cannot be deleted is left. */
    public static void delete(File tree) {
        File[] files = Files.isSymbolicLink(tree.toPath()) ? null : tree.listFiles();
        for (File file : files == null ? new File[0] : files) {
            delete(file);
        }
        tree.delete();
    }

    private Path marker(int jvm) {
        return folder.resolve("jvm-" + jvm + ".started");
    }
}
