package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;

/**
 * The authors that one string names. The string is arXiv's own, or the registry's, which is arXiv's
 * cut at every comma and sorted.
 *
 * @param others whether there are more than those listed, as "et al." says
 * @param doubtful whether the string leaves open who is an author, or whose a suffix is
 * @param sorted whether the order is the registry's, and not arXiv's
 */
public record Authors(List<Name> list, boolean others, boolean doubtful, boolean sorted) {
  private static final int LISTED = 8;
  private static final int LISTED_LENGTH = 400;

  /** Tells from the order of the pieces whose string it is. */
  public static Authors of(String text) {
    return AuthorReader.read(text, false);
  }

  /** The signed authors, in arXiv's order where that is known. */
  public static Authors of(Summary paper) {
    return paper.details().arxivOrder() ? inOrder(paper.authors()) : fromRegistry(paper.authors());
  }

  /** Those of the document's own page, which for a record are unsigned. */
  public static Authors of(Verified document, @Nullable Enrichment enrichment) {
    return enrichment == null || enrichment.authors().isEmpty()
        ? fromRegistry(document.paper().text("authors_text"))
        : inOrder(enrichment.authors());
  }

  /** For a document's own string, whose order is never said to be arXiv's. */
  public static Authors fromRegistry(String text) {
    Authors authors = of(text);
    return new Authors(authors.list, authors.others, authors.doubtful, true);
  }

  /** For a string that is known to be arXiv's own. */
  public static Authors inOrder(String text) {
    return AuthorReader.read(text, true);
  }

  public static List<String> names(String text) {
    return of(text).texts();
  }

  /** For listings, where a collaboration's thousand names would drown the page. */
  public String brief() {
    int count = list.size() <= LISTED ? list.size() : LISTED - 2;
    StringBuilder line = new StringBuilder();
    for (Name name : list.subList(0, count)) {
      line.append(line.isEmpty() ? "" : ", ").append(name.text());
    }
    boolean more = count > 0 && (others || count < list.size());
    return Text.shorten(line.toString(), LISTED_LENGTH) + (more ? " et al." : "");
  }

  /** Whether the first of several names may not be the paper's first author. */
  public boolean isOrderUnknown() {
    return sorted && list.size() > 1;
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>(list.size());
    list.forEach(name -> texts.add(name.text()));
    return texts;
  }
}
