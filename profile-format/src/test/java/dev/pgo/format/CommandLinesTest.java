package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.plumbing.CommandLines;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLinesTest {
    @ParameterizedTest
    @CsvSource({
        "/opt/jdk/bin/java -cp a:b shop.Shop, java shop.Shop",
        "java -Dkey=secret -jar lib/app.jar --token secret, java -jar app.jar DIGEST",
        "java lib/app.jar jdbc://me:secret@db, java -jar app.jar DIGEST",
        "java --add-opens secret -m shop/shop.Shop secret, java shop.Shop DIGEST",
        "java Shop.java secret, java Shop.java DIGEST",
        "java @options secret, java DIGEST",
        "./deploy.sh secret, deploy.sh DIGEST",
        "java --module=shop/shop.Shop secret, java shop.Shop DIGEST"
    })
    void onlyTheProgramAndItsMainClassOrJarStay(String command, String kept) {
        assertThat(summary(command).replaceFirst("arguments:[0-9a-f]{4}$", "DIGEST"))
                .isEqualTo(kept);
    }

    @Test
    void theDigestTellsJobsApartButNotCheckouts() {
        assertThat(summary("java -cp base Shop base/orders.csv 10"))
                .isEqualTo(summary("java -cp head:lib Shop head/orders.csv 10"))
                .isNotEqualTo(summary("java -cp base Shop base/orders.csv 20"))
                .isNotEqualTo(summary("java -cp base Shop base/orders.csv1 0"));
        assertThat(summary("java Shop -p 1")).isNotEqualTo(summary("java Shop -p 2"));
        assertThat(script("java -cp base Shop 10 >/dev/null"))
                .isEqualTo(script("java -cp head Shop 10 >/dev/null"))
                .isNotEqualTo(script("java -cp base Shop 20 >/dev/null"));
    }

    private static List<String> script(String text) {
        return CommandLines.summarize(List.of("sh", "-c", text));
    }

    private static String summary(String command) {
        return String.join(" ", CommandLines.summarize(List.of(command.split(" "))));
    }
}
