package dev.pgo.report.internal.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.Command;
import org.openqa.selenium.remote.CommandInfo;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpMethod;

/** The installed Chromium, headless. Nothing is downloaded. */
final class Browser implements AutoCloseable {
    private static final CommandInfo DEV_TOOLS =
            new CommandInfo("/session/:sessionId/goog/cdp/execute", HttpMethod.POST);

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;
    private final Path folder;
    private int pages;

    private Browser(File browser, File driverProgram, Path folder) throws IOException {
        this.folder = folder;
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(driverProgram)
                .usingAnyFreePort()
                .build();
        service.start();
        try {
            HttpClient client = HttpClient.Factory.createDefault().createClient(service.getUrl());
            driver = new RemoteWebDriver(
                    new HttpCommandExecutor(client, Map.of("cdp", DEV_TOOLS), service.getUrl()), options(browser));
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    /** Starts the browser. Without one, the caller is skipped, or fails if {@code pgo.requireTools} is true. */
    static Browser start(Path folder) throws IOException {
        Optional<File> browser = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> driver = onPath("chromedriver", "chromedriver.exe");
        boolean found = browser.isPresent() && driver.isPresent();
        String missing = "The tests of the HTML pages need chromium and chromedriver on the PATH";
        if (Boolean.getBoolean("pgo.requireTools")) {
            assertThat(found).withFailMessage(missing).isTrue();
        } else if (!found) {
            System.err.println(missing + ", and were skipped.");
        }
        assumeTrue(found, missing);
        return new Browser(browser.get(), driver.get(), folder);
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    private static ChromeOptions options(File browser) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser)
                .addArguments("--headless", "--window-size=1280,1000", "--disable-gpu", "--disable-dev-shm-usage")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                .addArguments("--no-first-run", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root with its sandbox on.
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        return options;
    }

    /** Saves a page and opens the file. */
    void open(String html) throws IOException {
        Path file = Files.writeString(folder.resolve("page" + pages++ + ".html"), html);
        driver.get(file.toUri().toString());
    }

    WebDriver.Navigation history() {
        return driver.navigate();
    }

    /** Opens the present address afresh, as someone would who was sent it. */
    void followCopiedAddress() {
        String address = driver.getCurrentUrl();
        driver.get("about:blank");
        driver.get(address);
    }

    /** Makes the window so many pixels wide, or with 0 as wide as it began. */
    void setWidth(int pixels) throws IOException {
        Map<String, Object> screen = Map.of("width", pixels, "height", 0, "deviceScaleFactor", 0, "mobile", false);
        Map<String, Object> call = Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", screen);
        driver.getCommandExecutor().execute(new Command(driver.getSessionId(), "cdp", call));
    }

    Actions mouse() {
        return new Actions(driver);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Returns the visible text of an element, with single spaces between its words. */
    String text(String selector) {
        return find(selector).getText().replaceAll("\\s+", " ");
    }

    /** Returns the text of each match as it is laid out, with single spaces between its words. */
    List<String> texts(String selector) {
        String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText ?? e.textContent)";
        return ((List<?>) run(script, selector))
                .stream()
                        .map(text -> text.toString().replaceAll("\\s+", " ").strip())
                        .toList();
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Waits for what the page does once it has been laid out. */
    void awaitLayout() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    /** Types into whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** Returns the console's messages since the last call. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Returns the addresses that pages asked for since the last call, but for the saved pages themselves. */
    List<String> requests() {
        return driver.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                .map(entry -> field(new Json().toType(entry.getMessage(), Json.MAP_TYPE), "message"))
                .filter(event -> field(event, "method").equals("Network.requestWillBeSent"))
                .map(event -> field(event, "params"))
                .filter(request -> field(request, "documentURL").toString().startsWith("file:"))
                .map(request -> field(field(request, "request"), "url").toString())
                .filter(url -> !url.matches("file:.*/page\\d+\\.html(#.*)?|data:,"))
                .toList();
    }

    private static Object field(Object object, String name) {
        return ((Map<?, ?>) object).get(name);
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }
}
