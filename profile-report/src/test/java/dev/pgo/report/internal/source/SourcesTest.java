package dev.pgo.report.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
    private static final String METHOD = "a.b.Cart.total()J";

    @TempDir
    Path folder;

    @Test
    void findsAFileFromItsSourceRootOrFromAbove() throws IOException {
        write("src/main/java/a/b/Cart.java", "package a.b;\nclass Cart {}");
        write("src/main/java/a/Cart.java", "package a;");
        for (Path root : List.of(folder, folder.resolve("src/main/java"), folder.resolve("src/main/java/a/b"))) {
            assertThat(new Sources(List.of(root)).lines(METHOD, "Cart.java"))
                    .containsExactly("package a.b;", "class Cart {}");
        }
    }

    @Test
    void findsAFileThatLiesOutsideItsPackagesFolder() throws IOException {
        write("Cart.kt", "package a.b");
        assertThat(sources().lines(METHOD, "Cart.kt")).containsExactly("package a.b");
    }

    @Test
    void takesNoNamesakeOfAnotherPackage() throws IOException {
        write("x/a/b/Cart.java", "package x.a.b;");
        assertThat(sources().lines(METHOD, "Cart.java")).isEmpty();
        assertThat(sources().lines("Cart.total()J", "Cart.java")).isEmpty();
    }

    @Test
    void numbersLinesAlikeHoweverTheFileWasSaved() throws IOException {
        write("Windows.java", "\uFEFFpackage a.b;\r\n\r\nthird\r\n");
        Files.writeString(folder.resolve("Latin.java"), "package a.b;\n// caf\u00e9\nthird", ISO_8859_1);
        assertThat(sources().lines(METHOD, "Windows.java")).hasSize(3).endsWith("third");
        assertThat(sources().lines(METHOD, "Latin.java")).hasSize(3).endsWith("third");
    }

    @Test
    void staysInsideTheFolders() throws IOException {
        Path outside = write("outside/notes.txt", "private");
        write("src/.hidden/notes.txt", "private");
        write("src/.notes", "private");
        Sources sources = new Sources(List.of(folder.resolve("src")));
        for (String name : List.of("../outside/notes.txt", outside.toString(), "notes.txt", ".notes", "\0", "")) {
            assertThat(sources.lines("Main.run()V", name)).isEmpty();
            assertThat(sources.lines("../outside.Main.run()V", name)).isEmpty();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void followsALinkOnlyWhenItIsTheFolderItself() throws IOException {
        Path outside = write("outside/Main.java", "class Main {}");
        Path root = Files.createDirectory(folder.resolve("src"));
        Files.createSymbolicLink(root.resolve("Main.java"), outside);
        Path link = Files.createSymbolicLink(root.resolve("link"), outside.getParent());
        assertThat(new Sources(List.of(root)).lines("Main.run()V", "Main.java")).isEmpty();
        assertThat(new Sources(List.of(link)).lines("Main.run()V", "Main.java")).containsExactly("class Main {}");
    }

    @Test
    void refusesAMissingFolderByName() {
        assertThatThrownBy(() -> new Sources(List.of(folder.resolve("absent"))))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("absent: no such folder");
    }

    private Sources sources() {
        return new Sources(List.of(folder));
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
