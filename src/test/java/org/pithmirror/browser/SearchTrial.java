package org.pithmirror.browser;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts one query to a served site, from a fresh page, and counts what that loads. */
final class SearchTrial {
  /** The sizes are of decoded bodies, so it does not matter what the browser has cached. */
  private static final String LOADED =
      """
      const loaded = (test) => performance.getEntries().filter(({ name }) => test.test(name))
        .reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0);
      const answer = (links) => arguments[arguments.length - 1]({
        ids: links.map((link) => /pith\\/(\\w{26})/.exec(link)?.[1] ?? ""),
        bytes: loaded(/^http/) - loaded(/\\/assets\\/(katex\\/|(math|typeset|tex|tex-table)\\.js)/) });
      """;

  /** Types the query, so that an identifier shows its record and does not leave the page. */
  private static final String OWN =
      """
      const [box, results] = ["q", "results"].map((id) => document.getElementById(id));
      const untilIdle = async () => {
        while (results.getAttribute("aria-busy") !== "false") await new Promise((wake) => setTimeout(wake, 10));
        results.removeAttribute("aria-busy");
      };
      untilIdle().then(async () => {
        box.value = arguments[0];
        box.dispatchEvent(new Event("input"));
        await untilIdle();
        answer([...results.querySelectorAll("a")].map(({ href }) => href));
      });
      """;

  /** The IDs of the first results, and the bytes loaded. */
  record Outcome(List<String> ids, long bytes) {}

  private final Browser browser;
  private final String base;

  SearchTrial(Browser browser, String base) {
    this.browser = browser;
    this.base = base;
  }

  /** Counts the page, its style and scripts and the index files, but not what typesets TeX. */
  Outcome own(String query) {
    browser.driver.get(base + "search/");

    Map<?, ?> answer =
        (Map<?, ?>) Objects.requireNonNull(browser.driver.executeAsyncScript(LOADED + OWN, query));
    return new Outcome(
        ((List<?>) Objects.requireNonNull(answer.get("ids")))
            .stream().map(String::valueOf).toList(),
        ((Number) Objects.requireNonNull(answer.get("bytes"))).longValue());
  }
}
