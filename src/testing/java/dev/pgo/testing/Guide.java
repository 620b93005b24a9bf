package dev.pgo.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The guides of the manual, for the tests that follow them. */
public final class Guide {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\\R(.*?)^```");

    private Guide() {}

    /** Returns the {@code sh} blocks of {@code docs/guides/NAME.md}, in order. */
    public static List<String> commands(String name) throws IOException {
        String page = Files.readString(Path.of(System.getProperty("pgo.root"), "docs", "guides", name + ".md"));
        return SHELL_BLOCK.matcher(page).results().map(block -> block.group(1)).toList();
    }
}
