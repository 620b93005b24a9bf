package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the Java API page. A comment after a {@code println} is what it must print. */
class JavaApiPageTest {
    @Test
    void theExamplesPrintWhatThePageSays(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of(System.getProperty("pgo.root"), "docs", "java-api.md"));
        List<String> blocks = findAll("(?s)```java\\R(.*?)```", page);
        String statements = String.join("", blocks.subList(1, blocks.size()));
        Files.writeString(
                folder.resolve("Examples.java"),
                blocks.get(0) + "class Examples { public static void main(String[] args) throws Exception {\n"
                        + statements + "}}");

        Process java = new ProcessBuilder(Pgo.JAVA, "-cp", System.getProperty("java.class.path"), "Examples.java")
                .directory(folder.toFile())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(java.waitFor())
                .as(Files.readString(folder.resolve("errors")))
                .isZero();
        assertThat(output.lines()).isNotEmpty().isEqualTo(findAll("println.*; // (.*)", statements));
        assertThat(folder.resolve("blend.proftext")).content().contains("parse", "420");
        assertThat(folder.resolve("comment.md")).content().contains("parse");
    }

    private static List<String> findAll(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
