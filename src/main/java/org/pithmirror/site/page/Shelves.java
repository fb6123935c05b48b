package org.pithmirror.site.page;

import java.time.YearMonth;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pithmirror.config.Categories;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.text.Text;

/**
 * Which lists exist: one for each month of submission, and one for each category that some paper
 * names. Equivalent categories show the same papers.
 */
final class Shelves {
  static final String MONTHS = "browse/month/";
  static final String YEARS = "browse/year/";

  private final Index index;

  /**
   * A list's front page.
   *
   * @param name a category's name in words, or empty
   */
  record Shelf(String label, String name, String path, int count) {}

  /**
   * A shelf, and where it belongs.
   *
   * @param topic the group of papers that it shows
   */
  record Placed(Shelf shelf, String topic, String heading, String title) {}

  Shelves(Index index) {
    this.index = index;
    index.define(
        "CREATE TABLE IF NOT EXISTS category (name TEXT PRIMARY KEY, papers INTEGER) WITHOUT"
            + " ROWID");
  }

  static String monthOf(Summary paper) {
    return MONTHS + YearMonth.from(Timestamps.date(paper.submittedAt())) + "/";
  }

  static String yearOf(String monthFolder) {
    return monthFolder.substring(MONTHS.length(), monthFolder.lastIndexOf('-'));
  }

  static int total(List<Shelf> shelves) {
    return shelves.stream().mapToInt(Shelf::count).sum();
  }

  static String topicOf(String category) {
    return Layout.categoryFolder(Categories.equivalents(category).get(0));
  }

  void clear() {
    index.update("DELETE FROM category");
  }

  /** Returns whether that spelling has just appeared or gone. */
  boolean count(String category, int morePapers) {
    long before = index.number("SELECT papers FROM category WHERE name = ?", category);
    index.update("INSERT OR REPLACE INTO category VALUES (?, ?)", category, before + morePapers);
    return (before == 0) != (before + morePapers == 0);
  }

  /** By their folders. */
  SortedMap<String, Placed> all(SortedMap<String, Integer> sizes) {
    SortedMap<String, Placed> shelves = new TreeMap<>();
    for (String category :
        index.list(
            "SELECT name FROM category WHERE papers > 0 ORDER BY name", row -> row.text(1))) {
      String label = Text.clean(category);
      String name = Categories.name(category);
      String folder = Layout.categoryFolder(category);
      shelves.putIfAbsent(
          folder,
          new Placed(
              new Shelf(label, name, folder, sizes.getOrDefault(topicOf(category), 0)),
              topicOf(category),
              Categories.group(category),
              name.isEmpty() ? label : name + " (" + label + ")"));
    }
    sizes
        .subMap(MONTHS, MONTHS + "~")
        .forEach(
            (folder, size) -> {
              YearMonth month =
                  YearMonth.parse(folder.substring(MONTHS.length(), folder.length() - 1));
              String name = Day.monthName(month.getMonthValue());
              shelves.put(
                  folder,
                  new Placed(
                      new Shelf(name, "", folder, size),
                      folder,
                      Integer.toString(month.getYear()),
                      name + " " + month.getYear()));
            });
    return shelves;
  }
}
