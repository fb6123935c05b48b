package org.pithmirror.site.page;

import java.util.List;
import org.pithmirror.protocol.Summary;

/**
 * One page of a list. Paths are from the root, and empty where there is no such page.
 *
 * @param number counted from the oldest page; 0 where the list has only one
 * @param olderPages on the front page alone
 */
record ListView(
    String title,
    String note,
    int number,
    List<Entry> entries,
    String newer,
    String older,
    List<Link> olderPages,
    String feed) {
  static final String TEMPLATE = "listing.ftlh";

  /** Stands at a short form that several IDs share. */
  static ListView choice(List<Summary> sharers) {
    return new ListView(
        "pith:" + sharers.get(0).id().shortForm(),
        "Several records share this short form. Choose one.",
        0,
        sharers.stream().map(Entry::of).toList(),
        "",
        "",
        List.of(),
        "");
  }
}
