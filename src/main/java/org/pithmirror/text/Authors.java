package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;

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
  public static String brief(String text) {
    Authors authors = of(text);
    int count = authors.list.size() <= LISTED ? authors.list.size() : LISTED - 2;
    StringBuilder line = new StringBuilder();
    for (Name name : authors.list.subList(0, count)) {
      line.append(line.isEmpty() ? "" : ", ").append(name.text());
    }
    boolean more = count > 0 && (authors.others || count < authors.list.size());
    return Text.shorten(line.toString(), LISTED_LENGTH) + (more ? " et al." : "");
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>(list.size());
    list.forEach(name -> texts.add(name.text()));
    return texts;
  }
}
