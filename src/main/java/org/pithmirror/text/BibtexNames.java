package org.pithmirror.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes an author field that BibTeX divides into the same names. */
final class BibtexNames {
  private static final Pattern LABEL = Pattern.compile("(?:[\\p{M}\\p{Cf}]*+.\\p{M}*+){1,3}");

  private BibtexNames() {}

  static String of(Authors authors) {
    StringBuilder value = new StringBuilder();
    for (Name name : authors.list()) {
      value.append(value.isEmpty() ? "" : " and ").append(name(name));
    }
    return authors.others() && !value.isEmpty() ? value + " and others" : value.toString();
  }

  private static String name(Name name) {
    if (!name.isPerson() || hasAnd(name.text())) {
      return undivided(name.text());
    }
    String family = Bibtex.escape(name.surname(), BibtexNames::asOneLetter);
    String given = Bibtex.escape(name.given(), BibtexNames::asOneLetter);
    if (!name.suffix().isEmpty()) {
      return family + ", " + name.suffix() + ", " + given;
    }
    // In "Given Family", BibTeX takes one word for the family, and a small letter for a particle.
    return name.family().indexOf(' ') < 0
            && !hasSmallWord(name.given())
            && !hasSmallWord(name.family())
        ? given + " " + family
        : family + ", " + given;
  }

  /** The alpha style cuts a label after three letters, and within braces even through a command. */
  private static String undivided(String name) {
    Matcher letters = LABEL.matcher(name);
    int label = letters.lookingAt() ? letters.end() : 0;
    String start = name.substring(0, label);
    String rest = Bibtex.escape(name.substring(label));
    if (!Text.hasAny(Bibtex.escape(start), "\\$")) {
      return "{" + Bibtex.escape(start) + rest + "}";
    }
    return Bibtex.escape(start, tex -> Text.hasAny(tex, "\\$") ? asOneLetter(tex) : "{" + tex + "}")
        + (rest.startsWith("\\") ? "{{}" : "{")
        + rest
        + "}";
  }

  /** BibTeX never divides a group that starts with a command. */
  private static String asOneLetter(String tex) {
    return tex.startsWith("{\\") || !Text.hasAny(tex, "\\$") ? tex : "{\\relax " + tex + "}";
  }

  private static boolean hasAnd(String name) {
    return (" " + name + " ").toLowerCase(Locale.ROOT).contains(" and ");
  }

  private static boolean hasSmallWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLowerCase(text.charAt(i))
          && (i == 0 || text.charAt(i - 1) == ' ' || text.charAt(i - 1) == '-')) {
        return true;
      }
    }
    return false;
  }
}
