package org.pithmirror.site.page;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pithmirror.config.Categories;
import org.pithmirror.format.Layout;
import org.pithmirror.site.Groups;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.site.data.JournalNews;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Store;

/** A feed of what happened in each category. A part's key is the category's folder. */
public final class CategoryFeeds implements Section.OfPapers {
  private static final String FILE = "changes.xml";

  private final Pages pages;
  private final ListPages lists;
  private final Store store;
  private final PaperNews news;

  /** Unlike the lists, they have every version of a paper. */
  private final Groups topics;

  private final Set<String> touched = ConcurrentHashMap.newKeySet();
  private boolean isToldOfAll;

  /** What {@code category.ftlx} sees. */
  private record View(String title, String folder, String updated, List<NewsView> news) {}

  public CategoryFeeds(Pages pages, ListPages lists, Store store) {
    this.pages = pages;
    this.lists = lists;
    this.store = store;
    this.news = new PaperNews(store);
    this.topics = new Groups(store, "feed");
  }

  @Override
  public String name() {
    return "category feeds";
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
    isToldOfAll = true;
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    if (change.isVisible()) {
      touched.addAll(change.paper().categories());
      change.paper().categories().stream()
          .map(Shelves::topicOf)
          .distinct()
          .forEach(topic -> topics.follow(change, topic));
    }
  }

  @Override
  public void finish(Consumer<String> due) {
    JournalNews.lastSeen(store, name())
        .ifPresent(
            seen -> {
              if (!isToldOfAll) {
                (seen == 0 ? store.holdings().unordered() : news.papersAfter(seen))
                    .forEach(paper -> touched.addAll(paper.categories()));
              }
            });
    touched.stream()
        .flatMap(category -> Categories.equivalents(category).stream())
        .map(Layout::categoryFolder)
        .forEach(due);
  }

  @Override
  public List<SiteFile> render(String folder) {
    Shelves.Placed list = lists.placed().get(folder);
    if (list == null) {
      return List.of();
    }
    List<NewsView> latest =
        store.journal().length() == 0
            ? topics.newest(list.topic(), ChangePages.NEWS_IN_A_FEED).stream()
                .map(NewsView::ofSubmission)
                .toList()
            : Stream.of(PaperNews.Sort.values())
                .flatMap(
                    sort -> news.latestIn(list.topic(), sort, ChangePages.NEWS_IN_A_FEED).stream())
                .map(NewsView::of)
                .toList();
    Instant updated =
        latest.stream()
            .map(item -> Instant.parse(item.time()))
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    return List.of(
        new SiteFile(
            folder + FILE,
            pages.render(
                folder + FILE,
                "category.ftlx",
                new View(list.title(), folder, updated.toString(), latest))));
  }
}
