package dev.pgo.collector.programs;

import java.io.IOException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Has the JVM verify every class of some jars, runs none, and prints those that fail. */
public final class LinkAll {
    private LinkAll() {}

    public static void main(String[] jars) throws IOException {
        int linked = 0;
        for (String jar : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    String name = entry.getName();
                    if (name.endsWith(".class") && !name.contains("-") && link(name)) {
                        linked++;
                    }
                }
            }
        }
        System.out.println(linked);
    }

    private static boolean link(String file) {
        String name = file.substring(0, file.length() - ".class".length()).replace('/', '.');
        try {
            // Listing a class's fields links it.
            var unused =
                    Class.forName(name, false, LinkAll.class.getClassLoader()).getDeclaredFields();
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            // Which of several absent libraries the JVM misses first varies from run to run.
            System.out.println(name + ": " + (e instanceof NoClassDefFoundError ? "needs another library" : e));
            return false;
        }
    }
}
