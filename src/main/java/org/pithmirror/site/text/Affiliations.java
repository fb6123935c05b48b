package org.pithmirror.site.text;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells groups of authors, institutions and places from people, by their words. */
final class Affiliations {
  private static final Set<String> GROUPS =
      Text.wordSet(
          """
          collaboration collaborations collab coll consortium team teams group project survey experiment committee
          initiative network community contributors investigators
          """);
  private static final Set<String> INSTITUTIONS =
      Text.wordSet(
          """
          univ inst dept dep dip lab labs obs center centre centro centrum college school faculty facultad faculte
          academy academia division ecole scuola sezione research national nacional nazionale science sciences physics
          physique physik fisica mathematics astronomy astronomia astrophysics chemistry engineering technology
          politecnico polytechnique campus corporation inc ltd gmbh foundation agency museum hospital sternwarte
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
          of for at am the box energy nuclear street road avenue cedex state states city republic kingdom federation new north south
          san santa sao los las st saint rio buenos hong tel china korea usa uk india japan italy germany spain russia
          brazil canada australia mexico netherlands
          """);

  private static final Set<String> TOWNS =
      Set.of(
          "ann arbor",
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
          "east lansing",
          "west lafayette",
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
    String lower = text.toLowerCase(Locale.ROOT);
    if (!Normalizer.isNormalized(lower, Normalizer.Form.NFD)) {
      lower = Words.fold(lower).strip();
    }
    Kind kind = TOWNS.contains(lower) ? Kind.ADDRESS : Kind.OTHER;
    for (int start = 0, end = 0; start < lower.length(); start = ++end) {
      while (end < lower.length() && Character.isLetter(lower.charAt(end))) {
        end++;
      }
      Kind ofWord = end - start < 2 ? Kind.OTHER : ofWord(lower.substring(start, end));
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
