package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.site.Paper;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;

/**
 * The pages of every list and of every year. A list's pages are numbered from the oldest, so that a
 * new paper changes only the front page, which holds the newest hundred and the remainder.
 */
public record ListPages(Pages pages, Papers papers, Shelves shelves) {
  private static final int PAGE_SIZE = 100;
  private static final int NEWEST_OF_A_YEAR = 10;

  /** What {@code year.ftlh} sees. */
  private record YearView(String year, int count, List<Shelves.Shelf> months, List<Entry> newest) {}

  /** The front pages first, then the years, and then the numbered pages. */
  public List<Part> parts() {
    List<Shelves.PaperList> lists = new ArrayList<>(shelves.categories());
    lists.addAll(shelves.months());
    List<Part> parts = new ArrayList<>();
    lists.forEach(list -> parts.add(frontPage(list)));
    shelves.monthsByYear().forEach((year, months) -> parts.add(yearPage(year, months)));
    for (Shelves.PaperList list : lists) {
      for (int number = 1; number <= numberedPages(list); number++) {
        parts.add(numberedPage(list, number));
      }
    }
    return parts;
  }

  private Part frontPage(Shelves.PaperList list) {
    String folder = list.shelf().path();
    int numbered = numberedPages(list);
    List<Link> olderPages = new ArrayList<>();
    for (int number = numbered; number >= 1; number--) {
      olderPages.add(new Link(daysOf(list, number), folder + number + "/"));
    }
    return page(
        folder,
        list.papers().subList(numbered * PAGE_SIZE, list.papers().size()),
        new ListView(
            list.title(),
            Amounts.count(list.papers().size(), "paper") + ", newest first",
            numbered == 0 ? 0 : numbered + 1,
            List.of(),
            "",
            numbered == 0 ? "" : folder + numbered + "/",
            olderPages,
            feedOf(list)));
  }

  private Part numberedPage(Shelves.PaperList list, int number) {
    String folder = list.shelf().path();
    return page(
        folder + number + "/",
        list.papers().subList((number - 1) * PAGE_SIZE, number * PAGE_SIZE),
        new ListView(
            list.title(),
            daysOf(list, number),
            number,
            List.of(),
            number == numberedPages(list) ? folder : folder + (number + 1) + "/",
            number == 1 ? "" : folder + (number - 1) + "/",
            List.of(),
            feedOf(list)));
  }

  /** The frame is the view without its entries, which are read only if the page is rendered. */
  private Part page(String folder, List<Paper> oldestFirst, ListView frame) {
    return pages.part(
        Part.Stage.LISTINGS,
        folder + Layout.INDEX,
        ListView.TEMPLATE,
        Fingerprint.mix(Paper.fingerprintOf(oldestFirst), frame.toString()),
        () -> {
          List<Entry> entries = Entry.allOf(papers, oldestFirst);
          Collections.reverse(entries);
          return frame.with(entries);
        });
  }

  private Part yearPage(String year, List<Shelves.PaperList> months) {
    Shelves.Shelf shelf = Shelves.ofYear(year, months);
    List<Shelves.Shelf> links = Shelves.shelvesOf(months);
    List<Paper> newest = Shelves.newest(months, NEWEST_OF_A_YEAR);
    return pages.part(
        Part.Stage.LISTINGS,
        shelf.path() + Layout.INDEX,
        "year.ftlh",
        Fingerprint.mix(Paper.fingerprintOf(newest), links.toString()),
        () -> new YearView(year, shelf.count(), links, Entry.allOf(papers, newest)));
  }

  private static int numberedPages(Shelves.PaperList list) {
    return Math.max(0, list.papers().size() / PAGE_SIZE - 1);
  }

  private static String daysOf(Shelves.PaperList list, int number) {
    return Day.of(list.papers().get((number - 1) * PAGE_SIZE).submittedAt()).text()
        + " to "
        + Day.of(list.papers().get(number * PAGE_SIZE - 1).submittedAt()).text();
  }

  private static String feedOf(Shelves.PaperList list) {
    return list.topic().isEmpty() ? "" : list.shelf().path() + CategoryFeeds.FILE;
  }
}
