package dev.pgo.report.internal.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives a class's tests one browser, and fails any test whose page wrote to the console or asked for anything. */
abstract class BrowserTest {
    @TempDir
    static Path pages;

    static Browser browser;

    @BeforeEach
    void startBrowser() throws IOException {
        if (browser == null) {
            browser = Browser.start(pages);
        }
    }

    @AfterEach
    void pageWasSilentAndOffline() {
        if (browser != null) {
            assertThat(browser.console()).as("console").isEmpty();
            assertThat(browser.requests()).as("requests").isEmpty();
        }
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    /** Opens a method from the table, and waits for its arrows. */
    static void openMethod(String search) {
        browser.find("#search").clear();
        browser.find("#search").sendKeys(search);
        browser.find("#method-table button.method").click();
        browser.awaitLayout();
    }
}
