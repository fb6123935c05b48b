package org.pithmirror.config;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code select} setting: our own, or a peer's as its manifest gives it. An empty list leaves
 * nothing out.
 *
 * @param categories in lower case
 */
public record Selection(Share share, List<String> categories, List<Years> years) {
  public static final Selection ALL = new Selection(Share.ALL, List.of(), List.of());

  /** A range, with both of its ends. */
  public record Years(int first, int last) {
    private static final int OPEN = 9999;
    private static final Pattern WRITTEN = Pattern.compile("(\\d{4})(\\s*[-\u2013]\\s*(\\d{4})?)?");

    /**
     * Reads it as the config has it.
     *
     * @throws IllegalArgumentException with the cause, in words for the operator
     */
    public static Years parse(String text) {
      Matcher matcher = WRITTEN.matcher(text);
      if (matcher.matches()) {
        int first = Integer.parseInt(matcher.group(1));
        int last =
            matcher.group(2) == null
                ? first
                : matcher.group(3) == null ? OPEN : Integer.parseInt(matcher.group(3));
        if (first <= last) {
          return new Years(first, last);
        }
      }
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a year or a range. Write a list like [2019, 2021-2023, 2025-]");
    }

    @Override
    public String toString() {
      String from = String.format(Locale.ROOT, "%04d", first);
      return first == last
          ? from
          : from + "-" + (last == OPEN ? "" : String.format(Locale.ROOT, "%04d", last));
    }
  }

  public boolean hasSubject(List<String> itsCategories, int year) {
    return (categories.isEmpty() || itsCategories.stream().anyMatch(this::hasCategory))
        && hasYear(year);
  }

  public boolean hasYear(int year) {
    return years.isEmpty()
        || years.stream().anyMatch(range -> range.first() <= year && year <= range.last());
  }

  /** An archive, such as {@code cs}, selects all of its categories and their equivalents. */
  public boolean hasCategory(String category) {
    for (String equivalent : Categories.equivalents(category)) {
      String lower = equivalent.toLowerCase(Locale.ROOT);
      for (String wanted : categories) {
        if (lower.equals(wanted) || lower.startsWith(wanted + ".")) {
          return true;
        }
      }
    }
    return false;
  }
}
