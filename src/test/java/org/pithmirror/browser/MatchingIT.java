package org.pithmirror.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.pithmirror.bench.Paper;
import org.pithmirror.testkit.Showcase;

/** Which papers a query by words finds, in what order, and what the page says of them. */
class MatchingIT extends ServedSite {
  private static final String PAPERS =
      """
      01 | Twisted MoS$_2$ bilayers | Marta Quillfeather | 2025 | cond-mat.mes-hall
      02 | Fermi $\\gamma$-ray bursts | Marta Quillfeather | 2019 | astro-ph.HE hep-ph
      03 | Tensions in $\\Lambda$CDM | Kit O'Dowling | 2020 | astro-ph.CO
      04 | Nonlinear waves | Wei Li, Ann Varnes | 2020 | nlin.PS
      05 | Wei ripples | Wen Li, Wei Marrow | 2020 | nlin.PS
      06 | Networks of spins | Tom R. Quillfeather | 2020 | cs.DC
      07 | DeepWalker on graphs | G\\"unter M\\"uller | 2020 | cs.DC
      08 | 量子计算的方法 | Jo Goedel | 2020 | quant-ph
      09 | Super\u00adconductors and the α phase | Ann Varnes | 2020 | cs.DC
      10 | Elastic deep learning in a multi-tenant cluster | Ann Varnes | 2020 | cs.DC
      11 | Characterization of overheads in color matrices | Ann Varnes | 2020 | cs.DC
      12 | Overkill? Rethinking large models | Ann Varnes | 2020 | cs.DC
      13 | Pre-training GPT-4 on a data set | Ann Varnes | 2020 | cs.DC
      14 | The network, its spins and $\\mathrm{Bi}_2\\mathrm{Se}_3$ | Ann Varnes | 2020 | cs.DC
      15 | Neurons of C. elegans at NIPS 2017 | Ann Varnes, Bo An | 2020 | q-bio.NC
      """;

  @Override
  void fill() throws IOException {
    for (String row : PAPERS.lines().toList()) {
      String[] cells = row.split(" \\| ", -1);
      site.put(
          cells[0] + ".json",
          bundle(
              new Paper(
                  "2406.000" + cells[0],
                  1,
                  cells[1],
                  cells[2],
                  "An abstract.",
                  List.of(cells[4].split(" ", -1)),
                  cells[3] + "-03-05T10:00:00Z")));
    }
  }

  /** The papers' numbers in order, with a '~' after each near match. */
  private String search(String query) {
    open("search/?q=" + URLEncoder.encode(query, UTF_8));
    browser.find("#results[aria-busy=false]");
    return String.join(
        " ",
        browser.texts("#results .meta").stream()
            .filter(meta -> meta.startsWith("arXiv:2406.000"))
            .map(meta -> meta.substring(14, 16) + (meta.endsWith("near match") ? "~" : ""))
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MoS2 | 01
          MoS₂ | 01
          MoS2 spins | 01~
          Bi2Se3 | 14
          γ-ray | 02
          gamma ray | 02
          ΛCDM | 03
          Lambda CDM | 03
          $\\Lambda$CDM | 03
          alpha | 09
          α | 09
          superconductors | 09
          non-linear | 04
          GPT4 | 13
          pretraining | 13
          dataset | 13~
          ODowling | 03
          walker | 07
          Deep\u200bWalker | 07
          计算 | 08
          Mueller | 07~
          Gödel | 08~
          characterisation of overheads | 11~
          colour matrix | 11~
          elastic deep lerning | 10~
          elastic deep kearning | 10~
          lelastic | 10~
          elastic deep waves learning | 10~
          network spins | 14 06~
          Overkill? Rethinking large models | 12
          Wei Li | 04 05
          Li, Wei | 04 05
          T. Quillfeather et al. | 06
          M. Quillfeather bursts | 02 01~
          Tom R. Quillfeather | 06
          B. An | 15
          C. elegans | 15
          Quillfeather 2025 | 01
          Quillfeather (2019) | 02
          neurons 2017 | 15
          Quillfeather hep-ph | 02
          Quillfeather astro-ph | 02
          astro-ph.co | 03
          bilayers 1999 | 01~
          """)
  void finds(String query, String papers) {
    assertThat(search(query)).isEqualTo(papers);
  }

  @Test
  void thePageSaysWhenMatchesAreNear() {
    search("network spins");
    browser.awaitText("#outcome", "1 paper, then near matches.");
    search("elastic deep lerning");
    browser.awaitText("#outcome", "No exact match. Showing near matches.");
    search("bilayers 1999");
    browser.awaitText("#outcome", "No good match is in 1999.");
  }

  @Test
  void matchedWordsAreMarkedAndDatesReadAsInLists() throws IOException {
    search("Quillfeather γ-ray burst");
    browser.find("#results mark .katex");
    assertThat(browser.texts("#results mark:not(:has(.math))"))
        .containsExactly("-ray bursts", "Quillfeather");
    assertThat(site.page("browse/month/2019-03/index.html").select(".entries .meta").eachText())
        .isEqualTo(browser.texts("#results .meta"));
  }

  @Test
  void linksEndInAFileWhereTheSiteIsMarkedSo() {
    search("");
    browser.driver.executeScript("document.documentElement.dataset.links = 'files'");
    browser.find("#q").sendKeys("hep-th/9802116", Keys.ENTER);
    browser.awaitUrl(urlOf(Showcase.RICH) + "index.html");
  }

  @Test
  void aPaperIsShownOnceByItsLatestVersion() {
    for (String query : List.of("3040", "Tr\u00e4ff")) {
      search(query);
      assertThat(browser.texts("#results a")).hasSize(1);
      assertThat(browser.find("#results a").getDomProperty("href")).isEqualTo(urlOf(Showcase.RICH));
    }
    browser.awaitText("#results", "Earlier title: Decays");
  }
}
