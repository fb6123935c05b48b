package org.pithmirror.site.search;

import java.util.HashMap;
import java.util.Map;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.text.Words;

/** The terms under which a paper is found. */
public final class SearchTerms {
  private SearchTerms() {}

  /**
   * Each term with its weight, from 0 to 3. A word counts for more in a short title, and a name has
   * weight 0.
   */
  public static Map<String, Integer> of(Summary paper) {
    Map<String, Integer> terms = new HashMap<>();
    String title = Words.fold(paper.title());
    enter(title, title.length() <= 45 ? 3 : title.length() <= 80 ? 2 : 1, terms);
    enter(Words.fold(paper.authors()), 0, terms);
    return terms;
  }

  private static void enter(String words, int weight, Map<String, Integer> terms) {
    for (int start = 0, end; start < words.length(); start = end + 1) {
      end = words.indexOf(' ', start);
      terms.putIfAbsent(words.substring(start, end), weight);
    }
  }
}
