package org.pithmirror.site.data;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.format.Layout;
import org.pithmirror.format.SearchShape;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Groups;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * The static index behind the search box. Every file of its shape exists, so that no look-up ends
 * in a 404.
 */
public final class SearchIndex {
  private SearchIndex() {}

  public static List<Section> sections(Store store, int records) {
    SearchShape shape = SearchShape.forSize(records);
    return List.of(
        new WordIndex(store.index(), shape),
        HashedIndex.ofAbstracts(store.index(), shape),
        HashedIndex.ofNames(store.index(), shape),
        new Papers(store.holdings(), shape),
        new ArxivIds(new Groups(store, "arxiv"), shape),
        Part.text(Section.Stage.ENTRANCES, Layout.SEARCH_INDEX, JsonWriter.text(shape.toJson())));
  }

  private static void nameAll(int files, Consumer<String> due) {
    IntStream.range(0, files).forEach(file -> due.accept(Integer.toString(file)));
  }

  private static boolean changesMarks(Changes.Change change) {
    return change.before() == null
        || change.after() == null
        || !SearchFiles.marks(change.before()).equals(SearchFiles.marks(change.after()));
  }

  private record Papers(Holdings holdings, SearchShape layout) implements Section.OfPapers {
    @Override
    public String name() {
      return "search/papers/";
    }

    @Override
    public Stage stage() {
      return Stage.LISTINGS;
    }

    @Override
    public long shape() {
      return layout.paperBits();
    }

    @Override
    public void startOver(Consumer<String> due) {
      nameAll(1 << layout.paperBits(), due);
    }

    @Override
    public void note(Changes.Change change, Consumer<String> due) {
      if (change.isVisible() || changesMarks(change)) {
        due.accept(Integer.toString(layout.paperFile(change.paper().id().text())));
      }
    }

    @Override
    public List<SiteFile> render(String key) {
      int file = Integer.parseInt(key);
      int lowBits = 40 - layout.paperBits();
      List<Summary> papers =
          holdings.between(
              IdPrefixes.of((long) file << lowBits, 8),
              IdPrefixes.of(((file + 1L) << lowBits) - 1, 8));
      return List.of(new SiteFile(SearchShape.path("papers", file), SearchFiles.papers(papers)));
    }
  }

  private record ArxivIds(Groups files, SearchShape layout) implements Section.OfPapers {
    @Override
    public String name() {
      return "search/arxiv/";
    }

    @Override
    public Stage stage() {
      return Stage.LISTINGS;
    }

    @Override
    public long shape() {
      return layout.arxivFiles();
    }

    @Override
    public void startOver(Consumer<String> due) {
      files.clear();
      nameAll(layout.arxivFiles(), due);
    }

    @Override
    public void note(Changes.Change change, Consumer<String> due) {
      if (changesMarks(change) && change.paper().source().isArxiv()) {
        String file = Integer.toString(layout.arxivFile(change.paper().source().arxivId()));
        files.follow(change, file);
        due.accept(file);
      }
    }

    @Override
    public List<SiteFile> render(String key) {
      List<Summary> papers =
          files.members(key).stream().sorted(Comparator.comparing(Summary::id)).toList();
      return List.of(
          new SiteFile(
              SearchShape.path("arxiv", Integer.parseInt(key)), SearchFiles.arxiv(papers)));
    }
  }
}
