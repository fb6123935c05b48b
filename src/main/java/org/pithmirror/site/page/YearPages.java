package org.pithmirror.site.page;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.format.Layout;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;

/** For each year that has a paper: its months, and its newest papers. A part's key is the year. */
public final class YearPages implements Section.OfPapers {
  private static final int NEWEST = 10;

  private final Pages pages;
  private final ListPages lists;

  /** What {@code year.ftlh} sees. */
  private record View(String year, int count, List<Shelves.Shelf> months, List<Entry> newest) {}

  public YearPages(Pages pages, ListPages lists) {
    this.pages = pages;
    this.lists = lists;
  }

  @Override
  public String name() {
    return Shelves.YEARS;
  }

  @Override
  public Stage stage() {
    return Stage.LISTINGS;
  }

  @Override
  public long shape() {
    return 0;
  }

  @Override
  public void startOver(Consumer<String> due) {}

  @Override
  public void note(Changes.Change change, Consumer<String> due) {}

  /** The lists have noted which months changed. */
  @Override
  public void finish(Consumer<String> due) {
    lists.movedMonths().forEach(month -> due.accept(Shelves.yearOf(month)));
  }

  @Override
  public List<SiteFile> render(String year) {
    List<Shelves.Shelf> months = lists.monthsByYear().get(year);
    if (months == null) {
      return List.of();
    }
    String path = Shelves.YEARS + year + "/" + Layout.INDEX;
    View view =
        new View(
            year,
            Shelves.total(months),
            months,
            lists.newest(Shelves.MONTHS + year + "-", NEWEST).stream().map(Entry::of).toList());
    return List.of(new SiteFile(path, pages.render(path, "year.ftlh", view)));
  }
}
