package org.pithmirror.check;

import static org.pithmirror.check.MarkedPage.plain;
import static org.pithmirror.check.MarkedPage.texts;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.IntegrityFinding;
import org.pithmirror.protocol.IntegrityFindings;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Finding.Fault;
import org.pithmirror.text.Authors;
import org.pithmirror.text.Name;
import org.pithmirror.text.Reference;
import org.pithmirror.text.Shown;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Text;

/** Compares a resolver page with its document, wherever the theme marks what it shows. */
final class PageAudit {
  private static final Pattern AROUND_NAMES =
      Pattern.compile("(?:et al|and|others?|authors unsigned|\\P{L})*+");
  private static final Pattern FINDING_COUNT = Pattern.compile("([\\d,]{1,9}) finding");

  private final String path;
  private final MarkedPage page;
  private final Verified document;
  private final @Nullable Enrichment enrichment;
  private final List<Finding> faults = new ArrayList<>();
  private final List<String> notCompared = new ArrayList<>();

  /**
   * @param notCompared the parts that the document has and the page does not mark, in words
   */
  record Result(List<Finding> faults, List<String> notCompared) {}

  private PageAudit(String path, byte[] bytes, Verified document, @Nullable Enrichment enrichment) {
    this.path = path;
    this.page = new MarkedPage(bytes);
    this.document = document;
    this.enrichment = enrichment;
  }

  static Result check(
      String path, byte[] bytes, Verified document, @Nullable Enrichment enrichment) {
    PageAudit audit = new PageAudit(path, bytes, document, enrichment);
    audit.compareNumber();
    audit.compareTitle();
    audit.compareSource();
    audit.compareAuthors();
    audit.compareAbstract();
    audit.compareFindings();
    return new Result(audit.faults, audit.notCompared);
  }

  private void compareNumber() {
    String number = document.summary().number();
    if (!page.body().contains(number)) {
      fault("the page does not show " + number);
    }
  }

  private void compareTitle() {
    String title = document.title();
    List<String> shown = new ArrayList<>(List.of(page.heading()));
    shown.addAll(page.tags("citation_title"));
    if (!title.isEmpty()) {
      requireAmong("title", shown, formsOf(title, Shown.title(title)));
    } else if (page.hasMarks()) {
      requireAmong("title", shown, formsOf(Reference.label(document.summary().source())));
    } else {
      notCompared.add("unsigned title");
    }
  }

  private void compareSource() {
    PaperRef source = document.summary().source();
    List<String> shown = new ArrayList<>(texts(marked("source", "arXiv id", true)));
    page.tags("citation_arxiv_id").stream()
        .filter(id -> !id.equals(source.arxivId()))
        .forEach(shown::add);
    requireAmong("arXiv id", shown, List.of(plain(Reference.label(source))));
  }

  private void compareAuthors() {
    String own = document.paper().text("authors_text");
    String ordered = enrichment == null ? "" : enrichment.authors();
    Authors authors = ordered.isEmpty() ? Authors.fromRegistry(own) : Authors.inOrder(ordered);
    Elements lists = marked("authors", "authors", !authors.list().isEmpty());
    if (lists.isEmpty()) {
      return;
    }
    List<String> tags = page.tags("citation_author");
    if (requireSame(texts(lists.select("a")), authors.list().stream().map(Name::text))
        && !tags.isEmpty()) {
      requireSame(tags, authors.list().stream().map(Name::inverted));
    }
    lists.select("a").remove();
    if (!AROUND_NAMES.matcher(lists.text()).matches()) {
      fault("the page adds " + quote(lists.text()) + " to the authors");
    }
    requireAmong(
        "authors", texts(page.marked("authors-text")), formsOf(own, Text.shorten(own, 100_000)));
  }

  private boolean requireSame(List<String> shown, Stream<String> names) {
    List<String> expected = names.map(MarkedPage::plain).toList();
    for (int i = 0; i < Math.max(shown.size(), expected.size()); i++) {
      if (i >= shown.size() || i >= expected.size() || !shown.get(i).equals(expected.get(i))) {
        fault(
            "the page's authors have "
                + (i < shown.size() ? quote(shown.get(i)) : "no one")
                + " where the document has "
                + (i < expected.size() ? quote(expected.get(i)) : "no one"));
        return false;
      }
    }
    return true;
  }

  private void compareAbstract() {
    String excerpt = Shown.excerpt(document.paper().text("abstract_excerpt"));
    List<String> whole =
        enrichment == null ? List.of() : formsOf(Shown.abstractText(enrichment.abstractText()));
    for (Element shown : marked("abstract", "abstract", !excerpt.isBlank() || enrichment != null)) {
      requireAmong(
          "abstract",
          List.of(plain(shown.wholeText())),
          shown.hasAttr("data-whole") ? whole : formsOf(excerpt));
    }
    requireAmong("abstract", page.tags("citation_abstract"), whole);
  }

  private void compareFindings() {
    Elements items = page.marked("finding");
    Elements summaries =
        marked("findings", "findings", items.isEmpty() && document instanceof VerifiedBundle);
    if (items.isEmpty() && summaries.isEmpty()) {
      return;
    }
    List<IntegrityFinding> findings =
        document instanceof VerifiedBundle bundle
            ? IntegrityFindings.of(bundle.events())
            : List.of();
    if (items.size() != findings.size()
        || texts(summaries).stream().anyMatch(summary -> countIn(summary) != findings.size())) {
      fault("the page's number of integrity findings is not the document's, " + findings.size());
      return;
    }
    for (int i = 0; i < findings.size(); i++) {
      if (!shows(items.get(i), findings.get(i))) {
        fault(
            "the page gives "
                + quote(items.get(i).text())
                + " among its findings, which was not signed");
        return;
      }
    }
  }

  private static int countIn(String summary) {
    Matcher count = FINDING_COUNT.matcher(summary);
    return count.lookingAt() ? Integer.parseInt("0" + count.group(1).replace(",", "")) : 0;
  }

  private static boolean shows(Element item, IntegrityFinding finding) {
    Map<String, String> fields =
        Map.of(
            "standing", finding.standing(),
            "type", finding.type(),
            "reference", finding.reference(),
            "work", finding.work(),
            "note", finding.note(),
            "detector", finding.detector());
    return fields.entrySet().stream()
        .allMatch(
            field ->
                loosely(
                        String.join(
                            " ",
                            texts(item.getElementsByAttributeValue("data-field", field.getKey()))))
                    .equals(loosely(field.getValue())));
  }

  private static String loosely(String words) {
    return plain(words.replace('_', ' ')).toLowerCase(Locale.ROOT);
  }

  private Elements marked(String mark, String part, boolean isExpected) {
    Elements elements = page.marked(mark);
    if (elements.isEmpty() && isExpected) {
      notCompared.add(part);
    }
    return elements;
  }

  /** As pages show TeX, and as the first release did. */
  private static List<String> formsOf(String... texts) {
    return Stream.of(texts)
        .distinct()
        .flatMap(tex -> Stream.of(Tex.readable(tex), Tex.toUnicode(tex)))
        .map(MarkedPage::plain)
        .toList();
  }

  private void requireAmong(String part, List<String> shown, List<String> allowed) {
    shown.stream()
        .filter(text -> !allowed.contains(text))
        .findFirst()
        .ifPresent(
            text ->
                fault(
                    "the page gives the "
                        + part
                        + " "
                        + quote(text)
                        + ", which is not the signed one"));
  }

  private void fault(String message) {
    faults.add(Fault.WRONG_PAGE.at(path, message));
  }

  private static String quote(String text) {
    return "\"" + Text.shorten(Text.clean(text), 120) + "\"";
  }
}
