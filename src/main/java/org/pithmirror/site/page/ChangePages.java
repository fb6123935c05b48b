package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Layout;
import org.pithmirror.journal.FileChange;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.store.Store;

/**
 * The journal for people, and as a feed. A title comes from the holdings, so it goes with a
 * takedown.
 */
public final class ChangePages {
  private static final int ENTRIES_SHOWN = 30;
  private static final int PAPERS_SHOWN = 25;

  /**
   * What {@code changes.ftlh} and {@code changes.ftlx} see.
   *
   * @param recent the last entries that changed something, the newest first
   */
  private record View(
      @Nullable Stamp latest, String updated, List<Recent> recent, List<Stamp> older) {}

  /** One entry of the journal. Its path is from the root. */
  record Stamp(
      int number,
      Day date,
      String time,
      String path,
      String sha256,
      boolean signed,
      int added,
      int updated,
      int removed) {
    static Stamp of(Journal.Link link) {
      return new Stamp(
          link.sequence(),
          Day.of(link.date()),
          link.date().toString(),
          Layout.JOURNAL + JournalHead.entryName(link.sequence()),
          link.sha256().hex(),
          !link.signer().isEmpty(),
          link.added(),
          link.updated(),
          link.removed());
    }
  }

  private record Recent(Stamp stamp, List<Paper> papers, int morePapers) {}

  /** The entry is absent for a paper that the mirror no longer publishes. */
  private record Paper(String id, String what, @Nullable Entry entry) {}

  private ChangePages() {}

  public static List<Part> parts(Pages pages, Store store, long revision) {
    // An entry can list many papers, so the page and the feed share one reading.
    Map<Long, View> read = new ConcurrentHashMap<>();
    Supplier<Record> view = () -> read.computeIfAbsent(revision, absent -> view(store));
    return List.of(
        pages.part(Section.Stage.ENTRANCES, "changes/index.html", "changes.ftlh", revision, view),
        pages.part(Section.Stage.ENTRANCES, "changes.xml", "changes.ftlx", revision, view));
  }

  private static View view(Store store) {
    List<Journal.Link> changed = new ArrayList<>(store.journal().links());
    changed.removeIf(link -> link.added() + link.updated() + link.removed() == 0);
    Collections.reverse(changed);
    return new View(
        store.journal().latest().map(Stamp::of).orElse(null),
        (changed.isEmpty() ? Instant.EPOCH : changed.get(0).date()).toString(),
        changed.stream().limit(ENTRIES_SHOWN).map(link -> recent(link, store)).toList(),
        changed.stream().skip(ENTRIES_SHOWN).map(Stamp::of).toList());
  }

  private static Recent recent(Journal.Link link, Store store) {
    Map<PithId, Set<String>> byId = new LinkedHashMap<>();
    // Additions come last, as a few removals or updates among them matter more.
    store.journal().entry(link).changes().stream()
        .filter(change -> store.holdings().find(change.id()).isPresent())
        .sorted(Comparator.comparing(FileChange::action).reversed())
        .forEach(
            change ->
                byId.computeIfAbsent(change.id(), id -> new LinkedHashSet<>()).add(words(change)));
    return new Recent(
        Stamp.of(link),
        byId.entrySet().stream()
            .limit(PAPERS_SHOWN)
            .map(
                paper ->
                    new Paper(
                        paper.getKey().text(),
                        String.join(", ", paper.getValue()),
                        store.holdings().find(paper.getKey()).map(Entry::of).orElse(null)))
            .toList(),
        Math.max(0, byId.size() - PAPERS_SHOWN));
  }

  private static String words(FileChange change) {
    return switch (change.role()) {
          case BUNDLE -> "bundle ";
          case RECORD -> "record ";
          case HISTORY -> "earlier bundle ";
          case ARXIV -> "whole abstract ";
        }
        + change.action().name().toLowerCase(Locale.ROOT);
  }
}
