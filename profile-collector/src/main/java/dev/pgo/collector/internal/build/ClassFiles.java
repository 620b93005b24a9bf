package dev.pgo.collector.internal.build;

import dev.pgo.collector.internal.plan.ClassShapes;
import dev.pgo.format.internal.build.CodeFormat;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Class files and jars as a build, with the shapes that the agent would give their methods. No class is loaded. */
public final class ClassFiles implements CodeFormat {
    private static final int LARGEST_CLASS = 64 << 20;

    /** Makes the format. */
    public ClassFiles() {}

    @Override
    public List<String> endings() {
        return List.of(".class", ".jar", ".war");
    }

    @Override
    public String howToMake() {
        return "For the JVM, give the program's class files or jars.";
    }

    @Override
    public BuildCode read(Path root, List<Path> files) {
        ClassShapes classes = new ClassShapes();
        for (Path file : files) {
            try {
                if (file.toString().endsWith(".class")) {
                    try (InputStream in = Files.newInputStream(file)) {
                        add(classes, file.toString(), in);
                    }
                } else {
                    addJar(classes, file);
                }
            } catch (IOException e) {
                throw ProfileException.cannotRead(file, e);
            }
        }
        if (classes.shapes().isEmpty()) {
            throw new ProfileException(root + ": it has no method with code", howToMake());
        }
        return new BuildCode(
                root.toString(),
                Toolchain.JVM,
                classes.shapes(),
                new Facts(Map.of(Facts.SUPERTYPES, classes.supertypes())),
                howToMake());
    }

    /** Reads the jars inside it too, as Spring Boot and web archives have them. */
    private static void addJar(ClassShapes classes, Path file) throws IOException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = file + "!/" + entry.getName();
                try (InputStream in = jar.getInputStream(entry)) {
                    if (name.endsWith(".class")) {
                        add(classes, name, in);
                    } else if (name.endsWith(".jar")) {
                        addInnerJar(classes, name, new ZipInputStream(in));
                    }
                }
            }
        }
    }

    private static void addInnerJar(ClassShapes classes, String name, ZipInputStream jar) throws IOException {
        for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
            if (entry.getName().endsWith(".class")) {
                add(classes, name + "!/" + entry.getName(), jar);
            }
        }
    }

    private static void add(ClassShapes classes, String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(LARGEST_CLASS);
        try {
            classes.add(bytes);
        } catch (RuntimeException e) {
            // ASM checks nothing, and fails in any way on a damaged file.
            throw new ProfileException(
                    name + ": the class file is damaged, over 64 MiB, or of a Java newer than this pgo reads",
                    "Build it again, or leave it out.",
                    e);
        }
    }
}
