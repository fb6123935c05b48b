package org.pithmirror.site.page;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pithmirror.input.Holding;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;
import org.pithmirror.site.text.Text;

/**
 * The lists by category and by month, and the page that leads to them. Every record is in one
 * month.
 */
public final class BrowsePages {
  private final Pages pages;
  private final Holdings holdings;
  private final SortedMap<String, Topic> categories = new TreeMap<>();
  private final List<Topic> months = new ArrayList<>();

  private record Topic(
      String folder, String group, String label, String title, List<Holding> oldestFirst) {}

  record Shelf(String label, String path, int count) {}

  record Group(String label, List<Shelf> shelves) {}

  private record View(List<Group> archives, List<Group> years) {}

  public BrowsePages(Pages pages, Holdings holdings) {
    this.pages = pages;
    this.holdings = holdings;
    Map<String, Topic> byName = new HashMap<>();
    Instant monthEnd = Instant.MIN;
    for (Holding holding : holdings.oldestFirst()) {
      Summary paper = holding.summary();
      if (!paper.submittedAt().isBefore(monthEnd)) {
        monthEnd = startMonth(Timestamps.date(paper.submittedAt()).withDayOfMonth(1));
      }
      months.get(months.size() - 1).oldestFirst().add(holding);
      for (String name : paper.categories()) {
        List<Holding> members = byName.computeIfAbsent(name, this::category).oldestFirst();
        // Two spellings of one category share a list.
        if (members.isEmpty() || !members.get(members.size() - 1).id().equals(paper.id())) {
          members.add(holding);
        }
      }
    }
  }

  public List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    Stream.concat(categories.values().stream(), months.stream())
        .forEach(
            topic ->
                parts.addAll(
                    ListingPages.parts(pages, topic.folder(), topic.title(), topic.oldestFirst())));
    parts.add(
        pages.part(
            Part.Stage.ENTRANCES,
            "browse/index.html",
            "browse.ftlh",
            Holdings.fingerprint(holdings.byId()),
            () -> new View(groups(categories.values()), Holdings.reversed(groups(months)))));
    return parts;
  }

  /** The fullest first. */
  List<Shelf> categories() {
    return categories.values().stream()
        .map(BrowsePages::shelf)
        .sorted(Comparator.comparingInt(shelf -> -shelf.count()))
        .toList();
  }

  private Instant startMonth(LocalDate first) {
    String name = Day.monthName(first.getMonthValue());
    months.add(
        new Topic(
            "browse/month/" + YearMonth.from(first) + "/",
            Integer.toString(first.getYear()),
            name,
            name + " " + first.getYear(),
            new ArrayList<>()));
    return first.plusMonths(1).atStartOfDay().toInstant(ZoneOffset.UTC);
  }

  private Topic category(String name) {
    String label = Text.clean(name);
    return categories.computeIfAbsent(
        Layout.categoryFolder(name),
        folder -> new Topic(folder, archiveName(label), label, label, new ArrayList<>()));
  }

  private static String archiveName(String category) {
    String archive =
        category.indexOf('.') > 0 ? category.substring(0, category.indexOf('.')) : category;
    return switch (archive) {
      case "cs" -> "Computer science";
      case "econ" -> "Economics";
      case "eess" -> "Electrical engineering and systems science";
      case "math" -> "Mathematics";
      case "q-bio" -> "Quantitative biology";
      case "q-fin" -> "Quantitative finance";
      case "stat" -> "Statistics";
      case "astro-ph",
          "cond-mat",
          "gr-qc",
          "hep-ex",
          "hep-lat",
          "hep-ph",
          "hep-th",
          "math-ph",
          "nlin",
          "nucl-ex",
          "nucl-th",
          "physics",
          "quant-ph" ->
          "Physics";
      default -> "Other";
    };
  }

  private static List<Group> groups(Collection<Topic> topics) {
    SortedMap<String, Group> groups = new TreeMap<>();
    topics.forEach(
        topic ->
            groups
                .computeIfAbsent(topic.group(), label -> new Group(label, new ArrayList<>()))
                .shelves()
                .add(shelf(topic)));
    return List.copyOf(groups.values());
  }

  private static Shelf shelf(Topic topic) {
    return new Shelf(topic.label(), topic.folder(), topic.oldestFirst().size());
  }
}
