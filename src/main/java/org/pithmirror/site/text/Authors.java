package org.pithmirror.site.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the registry's one string of authors. */
public final class Authors {
  private static final Set<String> SUFFIXES = Set.of("Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV");
  private static final List<String> GROUP_WORDS =
      List.of("ollaboration", "onsortium", " Team", " Group", " and ", " AND ", "(");
  private static final int LISTED = 8;

  private Authors() {}

  /** Splits at commas, but not inside brackets or before a suffix. */
  public static List<String> names(String authorsText) {
    String text = Tex.toUnicode(authorsText);
    List<String> names = new ArrayList<>();
    int lastCloser = Math.max(text.lastIndexOf(')'), text.lastIndexOf('}'));
    int depth = 0;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      char next = i < text.length() ? text.charAt(i) : ',';
      if (next == '(' || next == '{') {
        depth++;
      } else if (next == ')' || next == '}') {
        depth = Math.max(0, depth - 1);
      } else if (next == ',' && (depth == 0 || i > lastCloser)) {
        add(names, text.substring(start, i).strip());
        start = i + 1;
      }
    }
    return names;
  }

  /** For listings, where a collaboration's thousand names would drown the page. */
  public static String brief(String authorsText) {
    List<String> names = names(authorsText);
    return names.size() <= LISTED
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, LISTED - 2)) + " et al.";
  }

  /** Whether the name reads as given names and a family name. */
  public static boolean isPersonal(String name) {
    if (name.indexOf(' ') < 0 || name.indexOf(',') >= 0) {
      return false;
    }
    for (String word : GROUP_WORDS) {
      if (name.contains(word)) {
        return false;
      }
    }
    return !SUFFIXES.contains(name.substring(name.lastIndexOf(' ') + 1));
  }

  /** The family name starts at a particle such as "van", or else at the last word. */
  public static int familyNameStart(String personalName) {
    for (int space = personalName.indexOf(' ');
        space >= 0;
        space = personalName.indexOf(' ', space + 1)) {
      if (Character.isLowerCase(personalName.charAt(space + 1))) {
        return space + 1;
      }
    }
    return personalName.lastIndexOf(' ') + 1;
  }

  private static void add(List<String> names, String name) {
    if (SUFFIXES.contains(name) && !names.isEmpty()) {
      names.set(names.size() - 1, names.get(names.size() - 1) + " " + name);
    } else if (!name.isEmpty()) {
      names.add(Text.clean(name));
    }
  }
}
