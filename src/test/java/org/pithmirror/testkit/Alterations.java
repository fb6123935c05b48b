package org.pithmirror.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Edits to the page of {@link Showcase#RICH}, each of which audit and the browser must catch. */
public final class Alterations {
  private Alterations() {}

  public record Case(String part, String pattern, String replacement) {
    public String applyTo(String page) {
      String altered = page.replaceFirst(pattern, replacement);
      assertThat(altered).as(pattern).isNotEqualTo(page);
      return altered;
    }
  }

  public static List<Case> all() {
    return List.of(
        new Case("title", "<h1>", "<h1><span class=\"tex\" data-as=\"Forged \"></span>"),
        new Case(
            "title",
            "<span class=\"math\">(.*?)</span>",
            "<span class=\"math\" data-source=\"$1\">Forged</span>"),
        new Case("arXiv id", "(data-signed=\"source\">arXiv:hep-th/)98", "$199"),
        new Case("authors", " van Example</a>", " Forged</a>"),
        new Case("authors", " van Example</a>", " Erd\u0151s</a>"),
        new Case("authors", " van Example</a>", "$0, Eve Forged"),
        new Case("authors", "<a [^>]*>The Example Collaboration</a>", ""),
        new Case("abstract", "(data-signed=\"abstract\">)We bound", "$1We refute"),
        new Case(
            "abstract",
            "(data-signed=\"abstract\">)We bound",
            "$1We <span style=\"display:none\">bound</span>"),
        new Case("findings", ">advisory<", ">critical<"),
        new Case("findings", "A DOI does not resolve", "The data are fabricated"),
        new Case("findings", "<li data-signed=\"finding\"", "<li hidden"),
        new Case("findings", ">1 finding", ">No findings"));
  }
}
