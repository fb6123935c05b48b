package org.pithmirror.text;

import java.util.List;
import java.util.Set;

/** Tells groups of authors, institutions and places from people, by their words. */
final class Affiliations {
  private static final Set<String> GROUPS =
      Text.wordSet(
          """
          collaboration collaborations collab consortium team teams group project survey experiment committee
          initiative network community contributors investigators
          """);
  private static final Set<String> INSTITUTIONS =
      Text.wordSet(
          """
          univ inst dept lab labs center centre centrum college school faculty facultad faculte
          academy academia division ecole scuola sezione research national nacional nazionale science sciences physics
          physique physik fisica mathematics astronomy astronomia astrophysics chemistry engineering technology
          politecnico polytechnique corporation inc ltd gmbh foundation agency museum sternwarte
          """);
  private static final List<String> INSTITUTION_STEMS =
      List.of(
          "universi",
          "institu",
          "istitut",
          "departa",
          "departe",
          "departm",
          "dipartim",
          "laborat",
          "observat",
          "osservat");

  /** Words of addresses that are also names, or parts of names. */
  private static final Set<String> ADDRESSES =
      Text.wordSet(
          """
          of for at am the dep dip obs centro campus hospital energy nuclear box street road avenue cedex state states
          city republic kingdom federation china korea usa uk india japan italy germany spain russia brazil canada
          australia mexico netherlands
          """);

  private static final Set<String> FIRST_WORDS_OF_TOWNS =
      Text.wordSet("new north south east west san santa sao los las st saint rio");

  private static final Set<String> TOWNS =
      Set.of(
          "ann arbor",
          "buenos aires",
          "hong kong",
          "tel aviv",
          "palo alto",
          "la jolla",
          "la laguna",
          "la plata",
          "la serena",
          "menlo park",
          "oak ridge",
          "cape town",
          "baton rouge",
          "chapel hill",
          "notre dame",
          "newport news",
          "murray hill",
          "stony brook",
          "mountain view",
          "moffett field",
          "belo horizonte",
          "porto alegre",
          "nizhny novgorod",
          "kuala lumpur",
          "abu dhabi",
          "saudi arabia",
          "puerto rico",
          "british columbia");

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
