package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands that the README and the nightly guide give. */
class ManualIT {
    private static final Pattern COMMAND = Pattern.compile("^(?:\\$ )?(?:\\./)?(pgo .*)$", Pattern.MULTILINE);

    @TempDir
    Path folder;

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("^```" + language + "\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(Pgo.ROOT.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    @Test
    void theReadmesCommandsWorkAfterTheQuickstartAndPrintWhatItShows() throws IOException {
        Pgo pgo = new Pgo(folder).with("QUICKSTART", Pgo.ROOT + "/examples/quickstart.sh");
        assertThat(pgo.shell("\"$QUICKSTART\" .").succeeded().out()).contains("$ pgo diff", "A and B overlap");
        assertThat(folder.resolve("diff.html")).content().contains("pricing.price(item)");
        Shop.build(pgo);

        int commands = 0;
        for (String block : blocks("README.md", "(?:sh|console)")) {
            String output = "";
            for (var command : COMMAND.matcher(block).results().toList()) {
                output += pgo.shell(command.group(1) + " 2>&1").succeeded().out();
                commands++;
            }
            for (String line : block.startsWith("$ ") ? block.lines().toList() : List.<String>of()) {
                if (!line.startsWith("$ ") && !line.strip().equals("...")) {
                    assertThat(withoutTimes(output)).contains(withoutTimes(line));
                }
            }
        }
        assertThat(commands).isPositive();
    }

    private static String withoutTimes(String text) {
        return text.replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z", "TIME");
    }

    @Test
    void theRecipeWorksOnAFirstNightAndSurvivesRenames() throws IOException {
        Pgo pgo = new Pgo(folder).with("COMMIT", "4f2a91c");
        Shop.build(pgo);
        pgo.shell("printf '#!/bin/sh\\nexec java -cp classes shop.Shop\\n' > workload.sh; chmod +x workload.sh")
                .succeeded();
        List<String> blocks = blocks("docs/guides/nightly.md", "sh");
        assertThat(blocks).hasSize(2);

        pgo.shell(blocks.get(0)).succeeded();
        assertThat(folder.resolve("tonight.md")).content().startsWith("**The 4 runs are identical");
        pgo.with("SOURCES", Shop.SOURCES.toString()).shell("""
                cp merged.prof yesterday.prof
                mkdir renamed
                for file in "$SOURCES"/shop/*.java; do
                  sed 's/nextCart/fill/g; s/total()/sum()/g; s/Stock/Shelves/g' "$file" > "renamed/${file##*/}"
                done
                javac -d classes renamed/*.java
                """).succeeded();
        for (String block : blocks) {
            pgo.with("COMMIT", "9be07d2").shell(block).succeeded();
        }

        pgo.run("diff", "yesterday.prof", "merged.prof", "--min-overlap", 80).exited(1);
        assertThat(folder.resolve("nightly.md")).content().contains("renamed from");
        assertThat(folder.resolve("stability.html")).content().containsIgnoringCase("<!doctype html>");

        pgo.shell("sed -i 's/shop.Shop/shop.Shop sale/' workload.sh").succeeded();
        pgo.with("COMMIT", "5a1e000").shell(blocks.get(0)).exited(1);
        assertThat(folder.resolve("nightly.md")).content().startsWith("**FAILED");
    }
}
