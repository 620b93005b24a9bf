package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What depends on the working folder, or on bytes that only a shell can put into a name. */
@EnabledOnOs(OS.LINUX)
class InputNamesIT {
    private static final String RUN = "run() { printf ':ir\\nf\\n1\\n1\\n%s\\n' $1 > \"$2\"; }; ";

    @TempDir
    Path folder;

    @Test
    void theWorkingFolderDatesNothing() {
        Pgo pgo = new Pgo(folder);
        pgo.shell(RUN + "mkdir -p build-20260302/in; cd build-20260302; run 5 in/a.proftext;"
                        + " pgo merge \"$PWD/in\" --blend-days 3")
                .refused("a.proftext", "2026-03-02 or 20260302");
        pgo.shell("mkdir job-20260305; ln -s ../build-20260302 job-20260305/ws; cd job-20260305/ws;"
                        + " pgo merge \"$PWD/in\" --blend-days 3")
                .refused("a.proftext", "2026-03-02 or 20260302");
        pgo.shell("cd build-20260302; mv in/a.proftext in/app-2026-03-01.proftext; pgo merge in --blend-days 3")
                .succeeded();
        pgo.run("merge", "build-20260302", "--exclude", "build-20260302/merged.prof", "--blend-days", 3)
                .refused("app-2026-03-01.proftext says 2026-03-01", "build-20260302 says 2026-03-02");
    }

    @Test
    void namesThatAreNoTextAreAllRead() throws IOException {
        // JUnit cannot be relied on to delete such names.
        String script =
                RUN + "trap 'rm -r in' EXIT; mkdir in; run 5 in/caf$'\\xe9'.proftext; run 7 in/caf$'\\xe8'.proftext;"
                        + " run 9 in/$'\\xfc'.proftext; pgo merge in -o all.proftext; pgo convert in/$'\\xfc'.proftext -o one.proftext";
        assertThat(new Pgo(folder).shell(script).succeeded().err()).doesNotContain("more than once");
        assertThat(Files.readString(folder.resolve("all.proftext"))).endsWith("\n21\n\n");
        assertThat(Files.readString(folder.resolve("one.proftext"))).endsWith("\n9\n\n");
    }
}
