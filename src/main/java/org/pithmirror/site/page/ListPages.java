package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Categories;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Parallel;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Groups;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * The pages of every list. They are numbered from the oldest, so that a new paper changes only the
 * front page, which holds the newest hundred and the remainder. A paper is listed once, by its
 * latest version. A part's key is its page's folder.
 */
public final class ListPages implements Section.OfPapers {
  private static final int PAGE_SIZE = 100;
  private static final Pattern KEY = Pattern.compile("(browse/[^/]+/[^/]+/)(?:(\\d+)/)?");

  private final Pages pages;
  private final Holdings holdings;
  private final Groups topics;
  private final Shelves shelves;
  private final Map<String, Shift> shifts = new ConcurrentHashMap<>();
  private final Set<String> changedPapers = new HashSet<>();
  private final Map<String, Integer> categoryGrowth = new HashMap<>();
  private @Nullable SortedMap<String, Shelves.Placed> placed;
  private boolean startedOver;

  /** Parts come in order of key, so the outlines of the last few lists are all that is needed. */
  private final Deque<Outline> outlines = new ArrayDeque<>();

  /** How the changes move one topic: from where on, and by how many papers. */
  private record Shift(long fromMillis, int growth) {
    Shift and(Shift other) {
      return new Shift(Math.min(fromMillis, other.fromMillis), growth + other.growth);
    }
  }

  /** Where each page of a topic starts, and the days that each full one spans. */
  private record Outline(String topic, List<Groups.Place> starts, List<String> spans) {}

  public ListPages(Pages pages, Store store) {
    this.pages = pages;
    this.holdings = store.holdings();
    this.topics = new Groups(store, "list");
    this.shelves = new Shelves(store.index());
  }

  @Override
  public String name() {
    return "browse/";
  }

  @Override
  public Stage stage() {
    return Stage.LISTINGS;
  }

  @Override
  public long shape() {
    return Categories.fingerprint();
  }

  @Override
  public void startOver(Consumer<String> due) {
    topics.clear();
    shelves.clear();
    startedOver = true;
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    if (!change.isVisible()) {
      return;
    }
    Summary paper = change.paper();
    if (change.after() == null) {
      topicsOf(paper).forEach(topic -> place(topic, paper, false));
    } else if (!paper.source().isArxiv()) {
      placeVersions(List.of(paper));
    } else if (startedOver && holdings.isLatest(paper)) {
      placeVersions(versionsOf(paper.source().arxivId(), paper));
    }
    synchronized (this) {
      if (paper.source().isArxiv() && !startedOver) {
        changedPapers.add(paper.source().arxivId());
      }
      int growth = !change.cameOrWent() ? 0 : change.after() != null ? 1 : -1;
      paper.categories().forEach(category -> categoryGrowth.merge(category, growth, Integer::sum));
    }
  }

  /** The versions that are published, the latest first. One of them may be at hand. */
  private List<Summary> versionsOf(String arxivId, @Nullable Summary atHand) {
    List<Summary> versions = new ArrayList<>();
    for (Holdings.Version version : holdings.versionsOf(arxivId)) {
      if (atHand != null && atHand.id().equals(version.id())) {
        versions.add(atHand);
      } else {
        holdings.find(version.id()).ifPresent(versions::add);
      }
    }
    Collections.reverse(versions);
    return versions;
  }

  /** A month lists the latest version, and a category the latest that is in it. */
  private void placeVersions(List<Summary> latestFirst) {
    Set<String> taken = new HashSet<>();
    for (Summary version : latestFirst) {
      boolean isLatest = taken.isEmpty();
      for (String topic : topicsOf(version)) {
        place(topic, version, taken.add(topic) && (isLatest || !topic.startsWith(Shelves.MONTHS)));
      }
    }
  }

  private static Set<String> topicsOf(Summary paper) {
    Set<String> own = new HashSet<>(List.of(Shelves.monthOf(paper)));
    paper.categories().forEach(category -> own.add(Shelves.topicOf(category)));
    return own;
  }

  private void place(String topic, Summary paper, boolean isListed) {
    int growth = topics.set(topic, paper, isListed);
    if (isListed || growth != 0) {
      shifts.merge(topic, new Shift(paper.submittedAt().toEpochMilli(), growth), Shift::and);
    }
  }

  @Override
  public synchronized void finish(Consumer<String> due) {
    changedPapers.forEach(arxivId -> placeVersions(versionsOf(arxivId, null)));
    // A spelling can come or go with a version that no list shows.
    categoryGrowth
        .keySet()
        .forEach(
            category ->
                shifts.putIfAbsent(Shelves.topicOf(category), new Shift(Long.MAX_VALUE, 0)));
    if (shifts.isEmpty()) {
      return;
    }
    Map<String, String> topicByFolder = new HashMap<>();
    Set<String> cameOrWent = new HashSet<>();
    categoryGrowth.forEach(
        (category, growth) -> {
          topicByFolder.put(Layout.categoryFolder(category), Shelves.topicOf(category));
          if (shelves.count(category, growth)) {
            cameOrWent.add(Layout.categoryFolder(category));
          }
        });
    movedMonths().forEach(month -> topicByFolder.put(month, month));
    placed().forEach((folder, shelf) -> topicByFolder.put(folder, shelf.topic()));
    topicByFolder.forEach(
        (folder, topic) -> {
          Shift shift = shifts.get(topic);
          if (shift != null) {
            namePages(
                folder,
                topic,
                cameOrWent.contains(folder) ? new Shift(Long.MIN_VALUE, shift.growth()) : shift,
                due);
          }
        });
  }

  @Override
  public List<SiteFile> render(String key) {
    Matcher parts = KEY.matcher(key);
    Shelves.Placed list = parts.matches() ? placed().get(parts.group(1)) : null;
    int numbered = list == null ? 0 : numberedPages(list.shelf().count());
    int number =
        list == null || parts.group(2) == null ? numbered + 1 : Integer.parseInt(parts.group(2));
    boolean isFront = list != null && parts.group(2) == null;
    if (list == null || (!isFront && number > numbered)) {
      return List.of();
    }
    String folder = list.shelf().path();
    Outline outline = outline(list.topic());
    List<Entry> entries = new ArrayList<>();
    topics
        .members(
            list.topic(), outline.starts().get(number - 1), isFront ? 2 * PAGE_SIZE : PAGE_SIZE)
        .forEach(paper -> entries.add(Entry.of(paper)));
    Collections.reverse(entries);
    List<Link> olderPages = new ArrayList<>();
    for (int page = isFront ? numbered : 0; page >= 1; page--) {
      olderPages.add(new Link(outline.spans().get(page - 1), folder + page + "/"));
    }
    ListView view =
        new ListView(
            list.title(),
            isFront
                ? Amounts.count(list.shelf().count(), "paper") + ", newest first"
                : outline.spans().get(number - 1),
            numbered == 0 ? 0 : number,
            entries,
            isFront ? "" : number == numbered ? folder : folder + (number + 1) + "/",
            number == 1 ? "" : folder + (number - 1) + "/",
            olderPages,
            folder.startsWith(Shelves.MONTHS) ? "" : folder + "changes.xml");
    return List.of(
        new SiteFile(
            key + Layout.INDEX, pages.render(key + Layout.INDEX, ListView.TEMPLATE, view)));
  }

  /** The folders of all pages, the front pages first. */
  public List<String> folders() {
    List<String> folders = new ArrayList<>(placed().keySet());
    years().forEach(year -> folders.add(year.path()));
    placed()
        .forEach(
            (folder, list) ->
                IntStream.rangeClosed(1, numberedPages(list.shelf().count()))
                    .forEach(page -> folders.add(folder + page + "/")));
    return folders;
  }

  /** Of the months whose folders start so. */
  List<Summary> newest(String months, int most) {
    return topics.newest(months, most);
  }

  /** The folders of the months in which something has changed. */
  synchronized List<String> movedMonths() {
    return shifts.keySet().stream().filter(topic -> topic.startsWith(Shelves.MONTHS)).toList();
  }

  /** The newest year first. */
  SortedMap<String, List<Shelves.Shelf>> monthsByYear() {
    SortedMap<String, List<Shelves.Shelf>> years = new TreeMap<>(Comparator.reverseOrder());
    placed()
        .subMap(Shelves.MONTHS, Shelves.MONTHS + "~")
        .forEach(
            (folder, month) ->
                years
                    .computeIfAbsent(Shelves.yearOf(folder), year -> new ArrayList<>())
                    .add(month.shelf()));
    return years;
  }

  /** Each year's page, the newest first. */
  List<Shelves.Shelf> years() {
    return monthsByYear().entrySet().stream()
        .map(
            year ->
                new Shelves.Shelf(
                    year.getKey(),
                    "",
                    Shelves.YEARS + year.getKey() + "/",
                    Shelves.total(year.getValue())))
        .toList();
  }

  /** Every category that has a list, as the page of all lists shows them. */
  List<Shelves.Placed> categories() {
    return List.copyOf(placed().headMap(Shelves.MONTHS).values());
  }

  /** The largest first. Of equivalent categories, the current one stands for all. */
  List<Shelves.Shelf> largestCategories(int most) {
    Map<String, Shelves.Shelf> byTopic = new TreeMap<>();
    for (Shelves.Placed list : categories()) {
      byTopic.merge(
          list.topic(),
          list.shelf(),
          (first, next) -> next.path().equals(list.topic()) ? next : first);
    }
    return byTopic.values().stream()
        .sorted(Comparator.comparingInt(shelf -> -shelf.count()))
        .limit(most)
        .toList();
  }

  /** Not before planning is over. */
  synchronized SortedMap<String, Shelves.Placed> placed() {
    if (placed == null) {
      placed = shelves.all(topics.sizes());
    }
    return placed;
  }

  private void namePages(String folder, String topic, Shift shift, Consumer<String> due) {
    int size = topics.countBefore(topic, Long.MAX_VALUE);
    int now = numberedPages(size);
    int before = numberedPages(size - shift.growth());
    int first = topics.countBefore(topic, shift.fromMillis()) / PAGE_SIZE + 1;
    // The last numbered page links to the front page, so it changes when another comes or goes.
    for (int page = now == before ? first : Math.max(1, Math.min(first, Math.min(now, before)));
        page <= Math.max(now, before);
        page++) {
      due.accept(folder + page + "/");
    }
    due.accept(folder);
  }

  private synchronized Outline outline(String topic) {
    for (Outline known : outlines) {
      if (known.topic().equals(topic)) {
        return known;
      }
    }
    Outline outline = new Outline(topic, new ArrayList<>(), new ArrayList<>());
    int position = 0;
    for (Groups.Place place : topics.places(topic)) {
      if (position % PAGE_SIZE == 0) {
        outline.starts().add(place);
      }
      if (++position % PAGE_SIZE == 0) {
        outline
            .spans()
            .add(day(outline.starts().get(outline.spans().size())) + " to " + day(place));
      }
    }
    outlines.addFirst(outline);
    if (outlines.size() > Parallel.cores() + 1) {
      outlines.removeLast();
    }
    return outline;
  }

  private static String day(Groups.Place place) {
    return Day.of(Instant.ofEpochMilli(place.submittedMillis())).text();
  }

  private static int numberedPages(int size) {
    return Math.max(0, size / PAGE_SIZE - 1);
  }
}
