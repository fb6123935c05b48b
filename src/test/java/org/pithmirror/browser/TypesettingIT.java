package org.pithmirror.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.paper;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.pithmirror.json.JsonObject;

class TypesettingIT extends ServedSite {
  private static final JsonObject SYMBOLS =
      bundle(
          paper(
              "2406.00001",
              1,
              "Navier--Stokes Ly{\\alpha} $\\ensuremath{\\theta}$ $\\upmu$ $\\mbox{SU}(2)$"
                  + " \\ensuremath{B^0}",
              "Bo Ng"));
  private static final JsonObject WIDE =
      bundle(
          paper("2406.00002", 1, "Wide $\\frac{" + "abc+".repeat(30) + "}{2}$ and $x$", "Bo Ng"));

  @Override
  void fill() throws IOException {
    site.put("symbols.json", SYMBOLS);
    site.put("wide.json", WIDE);
  }

  @Test
  void aHeadingShowsItsSymbolsAndFormulas() {
    browser.driver.get(urlOf(SYMBOLS));
    browser.awaitText("h1", "Navier–Stokes Lyα");
    browser.find("h1 .math:last-child .katex");
    assertThat(browser.texts("h1 .katex")).hasSize(4);
  }

  @Test
  void withoutScriptsAHeadingIsTextAndThePageSaysWhatItLacks() {
    browser.driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      browser.driver.get(urlOf(SYMBOLS));
      assertThat(browser.find("h1").getText()).isEqualTo("Navier–Stokes Lyα θ μ SU(2) B⁰");
      browser.awaitText(".verdict", "web server");
    } finally {
      browser.driver.executeCdpCommand(
          "Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  @Test
  void aWideFormulaScrollsByItselfOnAPhone() {
    browser.driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 700, "deviceScaleFactor", 1, "mobile", false));
    for (String url : List.of(urlOf(WIDE), base + "browse/category/cs.dc/")) {
      browser.driver.get(url);
      browser.find(".math.wide");
      assertThat(browser.texts(".math.wide")).hasSize(1);
      assertThat((Long) browser.driver.executeScript("return document.documentElement.scrollWidth"))
          .isLessThanOrEqualTo(360);
    }
  }
}
