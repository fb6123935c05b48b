package org.pithmirror.text;

import java.util.List;
import java.util.Set;
import org.pithmirror.json.JsonObject;

/** Tells groups of authors, institutions and places from people, by their words. */
final class Affiliations {
  private static final JsonObject TABLE = SharedTable.NAMES.json();
  private static final Set<String> GROUPS = listed("groups");
  private static final Set<String> INSTITUTIONS = listed("institutions");
  private static final List<String> INSTITUTION_STEMS = TABLE.strings("institution_stems");

  /** Words of addresses that are also names, or parts of names. */
  private static final Set<String> ADDRESSES = listed("addresses");

  private static final Set<String> FIRST_WORDS_OF_TOWNS = listed("first_words_of_towns");
  private static final Set<String> TOWNS = listed("towns");

  /** The surest first. */
  enum Kind {
    GROUP,
    INSTITUTION,
    /** It could be a name, but is likelier an address where addresses are known to be about. */
    ADDRESS,
    OTHER;

    boolean isOrganisation() {
      return this == GROUP || this == INSTITUTION;
    }
  }

  private Affiliations() {}

  /** One list of {@code names.json}. */
  static Set<String> listed(String name) {
    return Set.copyOf(TABLE.strings(name));
  }

  static Kind kind(String text) {
    if (text.endsWith(" Coll.")) {
      return Kind.GROUP;
    }
    String words = Words.fold(text);
    Kind kind = TOWNS.contains(words.strip()) ? Kind.ADDRESS : Kind.OTHER;
    for (int start = 0, end; (end = words.indexOf(' ', start)) >= 0; start = end + 1) {
      String word = words.substring(start, end);
      Kind ofWord = start == 0 && FIRST_WORDS_OF_TOWNS.contains(word) ? Kind.ADDRESS : ofWord(word);
      kind = ofWord.compareTo(kind) < 0 ? ofWord : kind;
    }
    return kind;
  }

  private static Kind ofWord(String word) {
    if (GROUPS.contains(word)) {
      return Kind.GROUP;
    }
    for (int i = 0; word.length() >= 7 && i < INSTITUTION_STEMS.size(); i++) {
      if (word.startsWith(INSTITUTION_STEMS.get(i))) {
        return Kind.INSTITUTION;
      }
    }
    return INSTITUTIONS.contains(word)
        ? Kind.INSTITUTION
        : ADDRESSES.contains(word) ? Kind.ADDRESS : Kind.OTHER;
  }
}
