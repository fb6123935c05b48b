package org.pithmirror.site.data;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.pithmirror.format.SearchShape;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Standing;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.text.Authors;
import org.pithmirror.text.Text;
import org.pithmirror.text.Words;

/** What the search index holds of one record. */
public final class SearchRows {
  private static final int LONGEST_CELL = 200;

  private final Summary paper;
  private final String title;

  /** Those that its page shows, which for a bare record are unsigned. */
  private final Authors authors;

  public SearchRows(Summary paper, Authors signedAuthors) {
    this.paper = paper;
    this.title = SearchTerms.title(paper);
    this.authors =
        paper.kind() == Kind.BUNDLE
            ? signedAuthors
            : Authors.fromRegistry(paper.details().unsignedAuthors());
  }

  /** A bare record's authors have a cell of their own, so that no reader takes them for signed. */
  public byte[] paperRow() {
    boolean isSigned = paper.kind() == Kind.BUNDLE;
    List<String> cells =
        new ArrayList<>(
            List.of(
                paper.id().text(),
                title,
                isSigned ? authors.brief() : "",
                clipped(paper.source().label()),
                Timestamps.date(paper.submittedAt()).toString(),
                clipped(String.join(" ", SearchTerms.categories(paper)))));
    String marks = (marks() + tags()).strip();
    if (!marks.isEmpty()) {
      cells.add(marks);
    }
    if (!isSigned) {
      cells.add(authors.brief());
    }
    return JsonWriter.compact(JsonArray.ofStrings(cells));
  }

  public byte[] arxivRow() {
    List<Json> cells =
        new ArrayList<>(
            List.of(
                new JsonString(paper.source().arxivId()),
                JsonNumber.of(paper.source().version()),
                new JsonString(paper.id().text())));
    if (!marks().isEmpty()) {
      cells.add(new JsonString(marks()));
    }
    Standing.Withdrawal withdrawal = paper.details().standing().withdrawal();
    if (withdrawal != null && !withdrawal.comment().isEmpty()) {
      cells.add(new JsonString(withdrawal.comment()));
    }
    return JsonWriter.compact(JsonArray.of(cells));
  }

  public byte[] words() {
    return WordIndex.cell(SearchTerms.of(paper, title, authors));
  }

  public byte[] names() {
    return HashedIndex.cell(
        authors.list().stream()
            .mapToInt(name -> SearchShape.hash(Words.fold(name.text()).strip()))
            .toArray());
  }

  public static byte[] abstractTerms(String tex) {
    return HashedIndex.cell(AbstractTerms.hashes(tex));
  }

  /** What the page {@code check/} must know of a paper beyond its document. Few have any. */
  private String marks() {
    StringJoiner marks = new StringJoiner(" ");
    if (paper.kind() == Kind.RECORD) {
      marks.add("record_only");
    }
    if (paper.warnings().stream().anyMatch(warning -> warning.code() == Code.EVENT_DROPPED)) {
      marks.add("event_dropped");
    }
    if (paper.details().standing().withdrawnOnArxiv()) {
      marks.add("withdrawn_on_arxiv");
    }
    return marks.toString();
  }

  /** The further marks that a search result needs. */
  private String tags() {
    return (paper.details().corrections() > 0 ? " corrected" : "")
        + (paper.details().standing().goneFromRegistry() ? " gone_from_registry" : "")
        + (paper.warnings().isEmpty() ? "" : " warned")
        + (authors.isOrderUnknown() ? " sorted" : "")
        + (paper.details().wholeAbstract() ? "" : " excerpt");
  }

  private static String clipped(String text) {
    return Text.shorten(Text.clean(text), LONGEST_CELL);
  }
}
