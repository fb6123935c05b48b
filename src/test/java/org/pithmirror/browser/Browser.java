package org.pithmirror.browser;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.support.ui.WebDriverWait;
import org.pithmirror.testkit.Programs;

/** Headless Chromium, which can reach loopback and nothing else. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.find("chromium", "chromium-browser", "google-chrome").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1200,900",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.find("chromedriver").toFile())
                .build(),
            options);
  }

  WebElement find(String css) {
    return waiting().until(page -> page.findElement(By.cssSelector(css)));
  }

  /** By keyboard, since a formula that renders meanwhile can move a button away from a click. */
  void press(String css) {
    find(css).sendKeys(Keys.ENTER);
  }

  List<String> texts(String css) {
    return driver.findElements(By.cssSelector(css)).stream().map(WebElement::getText).toList();
  }

  void awaitText(String css, String text) {
    waiting()
        .withMessage(() -> css + " should show \"" + text + "\", but shows " + texts(css))
        .until(page -> String.join("\n", texts(css)).contains(text));
  }

  void awaitUrl(String url) {
    waiting()
        .withMessage(() -> "expected " + url + ", but at " + driver.getCurrentUrl())
        .until(page -> url.equals(page.getCurrentUrl()));
  }

  void waitUntil(String condition) {
    waiting().withMessage(condition).until(page -> driver.executeScript("return " + condition));
  }

  /** Maps each input through an expression over {@code x} and the module {@code m}. */
  List<String> map(String moduleUrl, String expression, List<String> inputs) {
    Object results =
        driver.executeAsyncScript(
            "const [url, inputs, done] = arguments; import(url).then((m) =>"
                + " Promise.all(inputs.map(async (x) => "
                + expression
                + "))).then(done, (error) => done([String(error)]));",
            moduleUrl,
            inputs);
    return ((List<?>) results).stream().map(String::valueOf).toList();
  }

  /** The console's errors since the last call. */
  List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  private org.openqa.selenium.support.ui.FluentWait<org.openqa.selenium.WebDriver> waiting() {
    return new WebDriverWait(driver, Duration.ofSeconds(20), Duration.ofMillis(25))
        .ignoring(org.openqa.selenium.StaleElementReferenceException.class);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
