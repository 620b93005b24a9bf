package dev.pgo.collector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Libraries;
import dev.pgo.collector.programs.Scenes;
import dev.pgo.format.model.MethodProfile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.loader.launch.JarLauncher;
import org.tukaani.xz.XZ;

/** The ways that hosts are packaged, and which of their classes are chosen. */
class PackagingIT {
    private static final String MAIN = """
            package app;
            public class Main {
                public static void main(String[] args) {
                    System.out.print(new org.tukaani.xz.LZMA2Options().getDictSize());
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theAgentJarHoldsNoNameThatAHostCouldHave() throws IOException {
        try (ZipFile jar = new ZipFile(Host.AGENT.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .allMatch(name -> name.matches("(dev/pgo/collector/|java/lang/(invoke/)?Pgo|META-INF/).*"));
        }
    }

    @Test
    void theModulePath() throws Exception {
        String xz = Host.jarOf(XZ.class).toString();
        Files.writeString(folder.resolve("module-info.java"), "module app { requires org.tukaani.xz; }");
        Javac.compile(Jdk.CURRENT, folder, "app/Main.java", MAIN, "-p", xz, "module-info.java");

        Run run = new Host(folder).flags("-p", "." + File.pathSeparator + xz).collect("", "-m", "app/app.Main");

        assertRan(run);
    }

    @Test
    void aSpringBootFatJar() throws Exception {
        Javac.compile(
                Jdk.CURRENT,
                folder,
                "app/Main.java",
                MAIN,
                "-cp",
                Host.jarOf(XZ.class).toString());
        try (ZipOutputStream fat = new ZipOutputStream(Files.newOutputStream(folder.resolve("fat.jar")));
                ZipFile loader = new ZipFile(Host.jarOf(JarLauncher.class).toFile())) {
            String manifest = "Manifest-Version: 1.0\nMain-Class: %s\nStart-Class: app.Main\n";
            store(
                    fat,
                    "META-INF/MANIFEST.MF",
                    manifest.formatted(JarLauncher.class.getName()).getBytes(UTF_8));
            for (ZipEntry entry : Collections.list(loader.entries())) {
                if (entry.getName().endsWith(".class")) {
                    store(fat, entry.getName(), loader.getInputStream(entry).readAllBytes());
                }
            }
            store(fat, "BOOT-INF/classes/", new byte[0]);
            store(fat, "BOOT-INF/classes/app/Main.class", Files.readAllBytes(folder.resolve("app/Main.class")));
            store(fat, "BOOT-INF/lib/xz.jar", Files.readAllBytes(Host.jarOf(XZ.class)));
        }

        assertRan(new Host(folder).collect("", "-jar", "fat.jar"));
    }

    @Test
    void javacIsMeasuredOnlyIfAnIncludeNamesIt() throws Exception {
        Files.writeString(folder.resolve("A.java"), "class A {}");
        Host host = new Host(folder).flags("-XX:TieredStopAtLevel=1");

        Run named = host.collect("include=com.sun.tools.javac.*", "com.sun.tools.javac.Main", "A.java");

        assertThat(named.entries("com.sun.tools.javac.Main.main")).isEqualTo(1);
        assertThat(folder.resolve("A.class")).exists();
        assertThat(host.collect("include=*", "com.sun.tools.javac.Main", "--version")
                        .profile()
                        .methods())
                .isEmpty();
    }

    @Test
    void anIncludeOfCoreClassesIsRecordedAsOutOfReach() throws Exception {
        Run run = new Host(folder).collect("include=java.util.*", Scenes.class, "tick");

        assertThat(run.profile().header().notes()).anyMatch(note -> note.contains("java.base"));
    }

    @Test
    void excludesWinOverIncludes() throws Exception {
        Run run = new Host(folder).collect("include=org.tukaani.*,exclude=*.lzma.*", Libraries.class, "xz");

        assertThat(run.profile().methods())
                .extracting(MethodProfile::name)
                .isNotEmpty()
                .allMatch(name -> name.startsWith("org.tukaani.") && !name.contains(".lzma."));
    }

    private static void assertRan(Run run) {
        assertThat(run.out()).isEqualTo(String.valueOf(8 << 20));
        assertThat(run.entries("app.Main.main")).isEqualTo(1);
        assertThat(run.entries("LZMA2Options.getDictSize")).isEqualTo(1);
    }

    private static void store(ZipOutputStream zip, String name, byte[] content) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(content);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(content.length);
        entry.setCrc(checksum.getValue());
        zip.putNextEntry(entry);
        zip.write(content);
    }
}
