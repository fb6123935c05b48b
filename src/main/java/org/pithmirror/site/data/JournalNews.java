package org.pithmirror.site.data;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.journal.Journal;
import org.pithmirror.site.Section;
import org.pithmirror.store.Store;

/** The IDs whose date of last change the journal has moved since a section last asked. */
final class JournalNews {
  private JournalNews() {}

  /** Names the start of each such ID, or every start if this is another journal than before. */
  static void tell(Store store, Section.ByIdPrefix section, Consumer<String> due) {
    String fact = "last journal entry in " + section.name();
    List<Journal.Link> links = store.journal().links();
    String seen = store.index().fact(fact);
    if (!store
        .index()
        .remember(fact, links.isEmpty() ? "" : links.get(links.size() - 1).sha256())) {
      return;
    }
    int known =
        links.stream()
            .filter(link -> link.sha256().hex().equals(seen))
            .mapToInt(Journal.Link::sequence)
            .findFirst()
            .orElse(0);
    if (known == 0) {
      IdPrefixes.ofLength(section.prefixLength()).forEach(due);
      return;
    }
    for (Journal.Link link : links.subList(known, links.size())) {
      store
          .journal()
          .entry(link)
          .changes()
          .forEach(change -> due.accept(section.prefixOf(change.id())));
    }
  }
}
