package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One author, in Unicode. A group, or a name that cannot be divided with confidence, has only a
 * {@code family}.
 *
 * @param particle such as "van der"; one with a capital is part of {@code family}
 */
public record Name(String given, String particle, String family, String suffix) {
  private static final Set<String> SUFFIXES = Affiliations.listed("suffixes");
  private static final Set<String> PARTICLES = Affiliations.listed("particles");

  /** They join two family names, as in "Ortega y Gasset". */
  private static final Set<String> CONJUNCTIONS = Affiliations.listed("conjunctions");

  static Name whole(String text) {
    return new Name("", "", text.replace('\u00a0', ' '), "");
  }

  /** Reads "Given Family". Words that a no-break space joins stay together. */
  static Name of(String text) {
    List<String> words = words(text);
    boolean hasSuffix = words.size() > 2 && isSuffix(words.get(words.size() - 1));
    String suffix = hasSuffix ? words.remove(words.size() - 1) : "";
    int last = words.size() - 1;
    if (last < 1
        || isInitial(words.get(last))
        || isSuffix(words.get(last))
        || !Character.isLetter(text.codePointAt(0))
        || isEastAsian(text)
        || (Character.isLowerCase(text.charAt(0)) && PARTICLES.contains(words.get(0)))) {
      return whole(text);
    }
    int particle = 1;
    while (particle < last
        && !PARTICLES.contains(words.get(particle))
        && !(particle + 1 < last && CONJUNCTIONS.contains(words.get(particle + 1)))) {
      particle++;
    }
    int family = particle;
    while (family < last && !Character.isUpperCase(words.get(family).charAt(0))) {
      family++;
    }
    return new Name(
        join(words, 0, particle),
        join(words, particle, family),
        join(words, family, last + 1),
        suffix);
  }

  static boolean isSuffix(String word) {
    return SUFFIXES.contains(word);
  }

  /** Such as "J.", "Yu." or "J.-P.". */
  static boolean isInitial(String word) {
    return word.endsWith(".") && (word.length() <= 3 || word.indexOf('.') < word.length() - 1);
  }

  /** Splits at spaces, and after the stops of initials that run together. */
  static List<String> words(String text) {
    List<String> words = new ArrayList<>(4);
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      boolean isGap = i == text.length() || text.charAt(i) == ' ';
      if (isGap || (i > start && text.charAt(i - 1) == '.' && Character.isLetter(text.charAt(i)))) {
        if (i > start && text.charAt(start) == '-' && !words.isEmpty()) {
          words.set(words.size() - 1, words.get(words.size() - 1) + text.substring(start, i));
        } else if (i > start) {
          words.add(text.substring(start, i));
        }
        start = isGap ? i + 1 : i;
      }
    }
    return words;
  }

  private static String join(List<String> words, int from, int to) {
    String text = to == from + 1 ? words.get(from) : String.join(" ", words.subList(from, to));
    return text.replace('\u00a0', ' ');
  }

  /** These scripts put the family name first, and often write no space after it. */
  private static boolean isEastAsian(String text) {
    int first = text.codePointAt(0);
    return first >= 0x1100
        && switch (Character.UnicodeScript.of(first)) {
          case HAN, HANGUL, HIRAGANA, KATAKANA -> true;
          default -> false;
        };
  }

  Name withSuffix(String text) {
    return new Name(given, particle, family, text);
  }

  public boolean isPerson() {
    return !given.isEmpty();
  }

  public boolean isGroup() {
    return !isPerson() && Affiliations.kind(family).isOrganisation();
  }

  /** Such as "van Pee". */
  public String surname() {
    return particle.isEmpty() ? family : particle + " " + family;
  }

  /** Such as "Hugo van Pee Jr.". */
  public String text() {
    return isPerson() ? given + " " + surname() + (suffix.isEmpty() ? "" : " " + suffix) : family;
  }

  /** Such as "van Pee, Hugo, Jr.". */
  public String inverted() {
    return isPerson() ? surname() + ", " + given + (suffix.isEmpty() ? "" : ", " + suffix) : family;
  }
}
