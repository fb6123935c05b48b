package org.pithmirror.site.data;

import java.util.OptionalInt;
import java.util.function.Consumer;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.journal.Journal;
import org.pithmirror.site.Section;
import org.pithmirror.store.Store;

/** How far the journal has moved since a section last asked. */
public final class JournalNews {
  private JournalNews() {}

  /**
   * The last entry that the section has seen, or 0 if this is another journal or its dates were
   * corrected. Absent if nothing is new.
   */
  public static OptionalInt lastSeen(Store store, String section) {
    String fact = "last journal entry in " + section;
    String seen = store.index().fact(fact);
    if (!store
        .index()
        .remember(fact, store.journal().latest().map(JournalNews::markOf).orElse(""))) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(
        store.journal().links().stream()
            .filter(link -> markOf(link).equals(seen))
            .mapToInt(Journal.Link::sequence)
            .findFirst()
            .orElse(0));
  }

  /** Names the start of each ID whose date of last change has moved. */
  static void tell(Store store, Section.ByIdPrefix section, Consumer<String> due) {
    lastSeen(store, section.name())
        .ifPresent(
            seen -> {
              if (seen == 0) {
                IdPrefixes.ofLength(section.prefixLength()).forEach(due);
              } else {
                store.journal().links().stream()
                    .skip(seen)
                    .flatMap(link -> store.journal().entry(link).changes().stream())
                    .forEach(change -> due.accept(section.prefixOf(change.id())));
              }
            });
  }

  private static String markOf(Journal.Link link) {
    return link.sha256().hex() + " " + link.date();
  }
}
