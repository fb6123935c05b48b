package org.pithmirror.config;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the key that a mistyped or misplaced one was meant to be. */
final class KeySuggestions {
  private KeySuggestions() {}

  static String advice(String typed, List<String> known) {
    for (String section : ConfigReader.SECTIONS) {
      if (known.contains(section) && List.of(ConfigReader.keysOf(section)).contains(typed)) {
        return "Did you mean to indent it under \"" + section + ":\"?";
      }
    }
    if (List.of(ConfigReader.keysOf("")).contains(typed)) {
      return "Did you mean to put it at the top level, without indentation?";
    }
    String lower = typed.toLowerCase(Locale.ROOT);
    Comparator<String> nearest =
        Comparator.comparingInt(
            key -> key.contains(lower) || lower.contains(key) ? 1 : distance(lower, key));
    return "Did you mean \"" + Collections.min(known, nearest) + "\"?";
  }

  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
