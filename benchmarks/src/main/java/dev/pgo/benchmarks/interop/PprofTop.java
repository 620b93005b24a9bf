package dev.pgo.benchmarks.interop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Path;

/** Checks that the first row of {@code go tool pprof -top} is the first method of {@code pgo show}, with its count. */
final class PprofTop {
    private PprofTop() {}

    /** Profiles ecj as it compiles one of the project's sources. */
    static Path collect(Path folder) throws IOException, InterruptedException {
        Path profile = folder.resolve("ecj.prof");
        Path root = Workspace.root();
        Tools.run(
                Workspace.pgo(),
                "collect",
                "-o",
                profile,
                "--",
                Workspace.java(),
                "-jar",
                root.resolve("benchmarks/target/lib/ecj.jar"),
                "-17",
                "-d",
                "none",
                root.resolve("profile-format/src/main/java/dev/pgo/format/support/Times.java"));
        return profile;
    }

    static Check run(String toolchain, Path profile) throws IOException, InterruptedException {
        JsonNode hottest = Tools.report("show", profile).get("methods").get(0);
        long count = 0;
        for (JsonNode block : hottest.get("blocks")) {
            count += block.get("count").asLong();
        }
        Path pprof = profile.resolveSibling("top.pb.gz");
        Tools.run(Workspace.pgo(), "convert", profile, "-o", pprof);
        String top = Tools.run(Tools.GO, "tool", "pprof", "-top", pprof);
        String[] row = Tools.find("cum%\\R\\s*(.+)", top).orElse("").split("\\s+", 6);
        String found = row.length == 6 ? row[5] + " " + row[0] : "no row";
        return new Check(
                "`go tool pprof -top` starts with our hottest method and its count (" + toolchain + ")",
                "`" + found + "`",
                found.equals(hottest.get("name").asText() + " " + count));
    }
}
