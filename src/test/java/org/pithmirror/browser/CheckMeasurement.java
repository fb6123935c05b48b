package org.pithmirror.browser;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.openqa.selenium.support.ui.WebDriverWait;
import org.pithmirror.io.Amounts;
import org.pithmirror.publish.PreviewServer;

/**
 * Prints how long the page {@code check/} of a built site takes for a list, with a new browser each
 * time.
 */
public final class CheckMeasurement {
  private CheckMeasurement() {}

  /** Takes the site's folder and the list. */
  public static void main(String[] args) throws IOException {
    try (PreviewServer server = new PreviewServer(Path.of(args[0]), "", 0)) {
      for (int run = 0; run < 3; run++) {
        try (Browser browser = new Browser()) {
          browser.driver.get(server.url() + "check/");
          browser.find("#paste button:enabled");
          long start = System.nanoTime();
          browser.find("#file").sendKeys(Path.of(args[1]).toAbsolutePath().toString());
          new WebDriverWait(browser.driver, Duration.ofMinutes(5), Duration.ofMillis(100))
              .until(page -> !browser.find("#outcome").getText().matches("|Checking."));
          System.out.println(
              Amounts.time(Duration.ofNanos(System.nanoTime() - start))
                  + ": "
                  + browser.texts("#outcome"));
        }
      }
    }
  }
}
