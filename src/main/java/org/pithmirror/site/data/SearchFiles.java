package org.pithmirror.site.data;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.function.Function;
import org.pithmirror.format.SearchShape;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.text.Authors;
import org.pithmirror.text.Text;

/** The bytes of the search index's files. Each depends on its own members alone. */
public final class SearchFiles {

  private static final int LONGEST_CELL = 200;

  private SearchFiles() {}

  /** The papers are in order of ID. */
  public static byte[] papers(List<Summary> papers) {
    return rows(papers, SearchFiles::paperRow);
  }

  public static byte[] arxiv(List<Summary> papers) {
    return rows(papers, SearchFiles::arxivRow);
  }

  /**
   * A term's postings ascend. Each is four times the paper's {@link SearchShape#key}, plus the
   * weight.
   */
  public static byte[] words(SortedMap<String, long[]> postings) {
    JsonObject.Builder byWord = JsonObject.builder();
    postings.forEach((term, list) -> byWord.put(term, pack(list)));
    return JsonWriter.canonical(JsonObject.builder().put("words", byWord.build()).build());
  }

  /**
   * Four times the step from the last key, plus the weight. Papers that share a key share the
   * greatest weight.
   */
  private static String pack(long[] postings) {
    StringBuilder text = new StringBuilder();
    long lastKey = 0;
    for (int i = 0; i < postings.length; i++) {
      long key = postings[i] >> 2;
      if (i + 1 == postings.length || postings[i + 1] >> 2 != key) {
        Postings.pack(postings[i] - 4 * lastKey, text);
        lastKey = key;
      }
    }
    return text.toString();
  }

  private static byte[] rows(List<Summary> papers, Function<Summary, JsonArray> row) {
    return JsonWriter.compact(
        JsonObject.builder().put("rows", papers.stream().map(row).toList()).build());
  }

  /** What the page {@code check/} must know of a paper beyond its document. Few have any. */
  static String marks(Summary paper) {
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

  /**
   * An earlier release would show a record's authors as signed, so they have a cell of their own.
   */
  private static JsonArray paperRow(Summary paper) {
    Authors authors = SearchTerms.authors(paper);
    boolean isSigned = paper.kind() == Kind.BUNDLE;
    List<String> cells =
        new ArrayList<>(
            List.of(
                paper.id().text(),
                SearchTerms.title(paper),
                isSigned ? authors.brief() : "",
                clipped(paper.source().label()),
                Timestamps.date(paper.submittedAt()).toString(),
                clipped(String.join(" ", SearchTerms.categories(paper)))));
    String marks = (marks(paper) + tags(paper, authors)).strip();
    if (!marks.isEmpty()) {
      cells.add(marks);
    }
    if (!isSigned) {
      cells.add(authors.brief());
    }
    return JsonArray.ofStrings(cells);
  }

  /** The further marks that a search result needs. */
  private static String tags(Summary paper, Authors authors) {
    return (paper.details().corrections() > 0 ? " corrected" : "")
        + (paper.details().standing().goneFromRegistry() ? " gone_from_registry" : "")
        + (paper.warnings().isEmpty() ? "" : " warned")
        + (authors.isOrderUnknown() ? " sorted" : "")
        + (paper.details().wholeAbstract() ? "" : " excerpt");
  }

  private static String clipped(String text) {
    return Text.shorten(Text.clean(text), LONGEST_CELL);
  }

  private static JsonArray arxivRow(Summary paper) {
    List<Json> cells =
        new ArrayList<>(
            List.of(
                new JsonString(paper.source().arxivId()),
                JsonNumber.of(paper.source().version()),
                new JsonString(paper.id().text())));
    if (!marks(paper).isEmpty()) {
      cells.add(new JsonString(marks(paper)));
    }
    return JsonArray.of(cells);
  }
}
