package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.pithmirror.format.Layout;
import org.pithmirror.format.SearchShape;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.site.Paper;
import org.pithmirror.site.PaperTable;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;

/**
 * The static index behind the search box. Every file of its shape exists, so that no look-up ends
 * in a 404.
 */
public final class SearchIndex {
  private SearchIndex() {}

  public static List<Part> parts(Papers papers) {
    SearchShape shape = SearchShape.forSize(papers.all().size());
    List<Part> parts = new ArrayList<>();
    parts.add(new WordIndex(papers, shape).part());
    parts.addAll(HashedIndex.ofAbstracts(shape).parts(papers));
    parts.addAll(HashedIndex.ofNames(shape).parts(papers));
    for (int file = 0; file < 1 << shape.paperBits(); file++) {
      List<Paper> members = papers.withLeadingBits(file, shape.paperBits());
      parts.add(
          rows(SearchShape.path("papers", file), papers, members, PaperTable.Cell.SEARCH_ROW));
    }
    Map<Integer, List<Paper>> byArxivFile =
        papers.all().stream()
            .filter(paper -> !paper.arxivId().isEmpty())
            .collect(Collectors.groupingBy(paper -> shape.arxivFile(paper.arxivId())));
    for (int file = 0; file < shape.arxivFiles(); file++) {
      List<Paper> members = byArxivFile.getOrDefault(file, List.of());
      parts.add(rows(SearchShape.path("arxiv", file), papers, members, PaperTable.Cell.ARXIV_ROW));
    }
    parts.add(
        Part.text(Part.Stage.ENTRANCES, Layout.SEARCH_INDEX, JsonWriter.text(shape.toJson())));
    return parts;
  }

  private static Part rows(String path, Papers papers, List<Paper> members, PaperTable.Cell row) {
    return Part.file(
        Part.Stage.LISTINGS,
        path,
        Paper.fingerprintOf(members),
        () -> {
          StringJoiner rows = new StringJoiner(",", "{\"rows\":[", "]}");
          papers.forEach(members, row, (paper, cell) -> rows.add(new String(cell, UTF_8)));
          return rows.toString().getBytes(UTF_8);
        });
  }
}
