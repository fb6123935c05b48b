package org.pithmirror.site.data;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.pithmirror.input.Holding;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.layout.Layout;
import org.pithmirror.layout.SearchShape;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;
import org.pithmirror.site.search.SearchFiles;

/**
 * The static index behind the search box. Every file of its shape exists, so that no look-up ends
 * in a 404.
 */
public final class SearchIndex {
  private SearchIndex() {}

  public static List<Part> parts(Holdings holdings) {
    List<Holding> all = holdings.byId();
    SearchShape shape = SearchShape.forSize(all.size());
    List<Part> parts = new ArrayList<>(new WordIndex(all, shape).parts());
    parts.addAll(
        files(
            "papers",
            1 << shape.paperBits(),
            all,
            holding -> shape.paperFile(holding.id().text()),
            SearchFiles::papers));
    parts.addAll(
        files(
            "arxiv",
            shape.arxivFiles(),
            all.stream().filter(holding -> holding.summary().source().isArxiv()).toList(),
            holding -> shape.arxivFile(holding.summary().source().arxivId()),
            SearchFiles::arxiv));
    parts.add(
        Part.text(Part.Stage.ENTRANCES, Layout.SEARCH_INDEX, JsonWriter.text(shape.toJson())));
    return parts;
  }

  private static List<Part> files(
      String group,
      int count,
      List<Holding> holdings,
      ToIntFunction<Holding> fileOf,
      Function<List<Summary>, byte[]> row) {
    List<List<Holding>> files = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      files.add(new ArrayList<>());
    }
    holdings.forEach(holding -> files.get(fileOf.applyAsInt(holding)).add(holding));
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Holding> members = files.get(i);
      parts.add(
          Part.file(
              Part.Stage.LISTINGS,
              SearchShape.path(group, i),
              Holdings.fingerprint(members),
              () -> row.apply(members.stream().map(Holding::summary).toList())));
    }
    return parts;
  }
}
