package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.site.Paper;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;

/** A feed of what happened in each category. Unlike a list, it has every version of a paper. */
public record CategoryFeeds(Pages pages, Papers papers, Shelves shelves, PaperNews news) {
  static final String FILE = "changes.xml";

  /** What {@code category.ftlx} sees. */
  private record View(String title, String folder, String updated, List<NewsView> news) {}

  public List<Part> parts(long journalRevision) {
    Map<String, List<Paper>> byTopic = new HashMap<>();
    for (Paper paper : papers.all()) {
      for (String topic : shelves.topicsOf(paper)) {
        byTopic.computeIfAbsent(topic, absent -> new ArrayList<>()).add(paper);
      }
    }
    List<Part> parts = new ArrayList<>();
    for (Shelves.PaperList list : shelves.categories()) {
      List<Paper> members = byTopic.getOrDefault(list.topic(), List.of());
      parts.add(
          pages.part(
              Part.Stage.LISTINGS,
              list.shelf().path() + FILE,
              "category.ftlx",
              Fingerprint.mix(Paper.fingerprintOf(members), journalRevision),
              () -> view(list, members)));
    }
    return parts;
  }

  private View view(Shelves.PaperList list, List<Paper> members) {
    List<NewsView> latest =
        news.hasJournal()
            ? Stream.of(PaperNews.Sort.values())
                .flatMap(
                    sort -> news.latestIn(list.topic(), sort, ChangePages.NEWS_IN_A_FEED).stream())
                .map(NewsView::of)
                .toList()
            : Entry.map(
                papers,
                members.stream()
                    .sorted(Paper.OLDEST_FIRST.reversed())
                    .limit(ChangePages.NEWS_IN_A_FEED)
                    .toList(),
                NewsView::ofSubmission);
    Instant updated =
        latest.stream()
            .map(item -> Instant.parse(item.time()))
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    return new View(list.title(), list.shelf().path(), updated.toString(), latest);
  }
}
