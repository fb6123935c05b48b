package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.pithmirror.config.Categories;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Stored;
import org.pithmirror.journal.News;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Details;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.Standing;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.site.Paper;
import org.pithmirror.site.PaperTable;
import org.pithmirror.site.Papers;
import org.pithmirror.store.Holding;
import org.pithmirror.text.Authors;
import org.pithmirror.text.EventWords;
import org.pithmirror.text.Prose;
import org.pithmirror.text.Reference;
import org.pithmirror.text.Shown;

/** A record in a list: signed values, clipped, and its standing. Its path is from the root. */
record Entry(
    String path,
    String number,
    Prose title,
    String authors,
    boolean isAlphabetical,
    String source,
    String category,
    String categoryName,
    Day submitted,
    boolean hasWarnings,
    boolean isPartlyRemoved,
    boolean isCorrected,
    boolean isWithdrawnOnArxiv,
    boolean isGoneFromRegistry,
    List<Notice> notices) {
  /** Of each kind, the latest. */
  private static final int MOST_NOTICES = 5;

  /**
   * The words that go with a piece of news.
   *
   * @param lead says whose words they are
   * @param second when they were written, since the epoch
   */
  record Notice(News kind, String lead, Prose words, long second) {
    static Notice of(News kind, String lead, Event correction) {
      return new Notice(
          kind,
          lead + (correction.trusted() ? "" : ", from an unknown signer") + ":",
          Prose.of(EventWords.of(correction.json())),
          correction.createdAt().getEpochSecond());
    }
  }

  /** As they were stored in the records' rows. */
  static List<Entry> allOf(Papers papers, List<Paper> listed) {
    return map(papers, listed, (paper, entry) -> entry);
  }

  static <T> List<T> map(Papers papers, List<Paper> listed, BiFunction<Paper, Entry, T> view) {
    List<T> views = new ArrayList<>();
    papers.forEach(
        listed,
        PaperTable.Cell.ENTRY,
        (paper, cell) -> views.add(view.apply(paper, Stored.read(cell, Entry.class))));
    return views;
  }

  static Entry of(Summary paper, Authors authors, List<Notice> notices) {
    String category = paper.categories().isEmpty() ? "" : paper.categories().get(0);
    long removals =
        paper.warnings().stream().filter(warning -> warning.code() == Code.EVENT_DROPPED).count();
    return new Entry(
        Layout.folder(paper.id()),
        paper.number(),
        titleOf(paper),
        authors.brief(),
        authors.isOrderUnknown(),
        Reference.label(paper.source()),
        PaperView.Category.label(category),
        Categories.name(category),
        Day.of(paper.submittedAt()),
        paper.warnings().size() > removals,
        removals > 0,
        paper.details().corrections() > 0,
        paper.details().standing().withdrawnOnArxiv(),
        paper.details().standing().goneFromRegistry(),
        notices);
  }

  static List<Notice> noticesOf(Holding holding) {
    Details details = holding.summary().details();
    List<Notice> notices = new ArrayList<>();
    if (details.corrections() > 0 && holding.main() instanceof VerifiedBundle bundle) {
      lastCorrections(bundle.events().applied())
          .forEach(event -> notices.add(Notice.of(News.CORRECTED, "The correction", event)));
    }
    for (Event event :
        holding.summary().warnings().isEmpty()
            ? List.<Event>of()
            : lastCorrections(holding.dropped())) {
      notices.add(Notice.of(News.CORRECTED, "The correction", event));
      notices.add(Notice.of(News.EVENT_DROPPED, "This mirror kept the correction", event));
    }
    Standing.Withdrawal withdrawal = details.standing().withdrawal();
    if (withdrawal != null) {
      notices.add(
          new Notice(
              News.WITHDRAWN,
              "The comment on arXiv:",
              Prose.of(Shown.listedTitle(withdrawal.comment())),
              withdrawal.date().getEpochSecond()));
    }
    return notices;
  }

  private static List<Event> lastCorrections(List<Event> events) {
    List<Event> all =
        events.stream().filter(event -> event.type().equals(Event.CORRECTION)).toList();
    return all.subList(Math.max(0, all.size() - MOST_NOTICES), all.size());
  }

  /** The signed title, or the paper's id where there is none. */
  static Prose titleOf(Summary paper) {
    return Prose.of(
        paper.title().isEmpty()
            ? Reference.label(paper.source())
            : Shown.listedTitle(paper.title()));
  }
}
