package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Stored;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.site.Paper;
import org.pithmirror.site.PaperTable;
import org.pithmirror.site.Part;
import org.pithmirror.site.SiteFile;
import org.pithmirror.site.data.BulkData;
import org.pithmirror.site.data.BulkRow;
import org.pithmirror.site.data.MirrorHints;
import org.pithmirror.site.data.SearchRows;
import org.pithmirror.store.Copies;
import org.pithmirror.store.Holding;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;
import org.pithmirror.text.Authors;

/** For each ID: its documents, its page and its hints, and its row for the listings. */
public final class RecordPages {
  private static final String PART_PREFIX = "pith/";

  private final Pages pages;
  private final MirrorHints hints;
  private final Copies copies;
  private final boolean full;

  /** All that a build makes of one record. */
  public record Rendered(Part part, PaperTable.NewRow row) {}

  /** What the page and the row share, so that names and TeX are read once. */
  private record Parsed(
      Holding holding, List<Copies.Copy> elsewhere, Authors authors, RecordView view) {}

  public RecordPages(Pages pages, Store store) {
    this.pages = pages;
    this.copies = new Copies(store);
    this.hints = new MirrorHints(pages.settings());
    this.full = pages.settings().files() == SiteSettings.FileSet.FULL;
  }

  public Copies copies() {
    return copies;
  }

  /** The name of the record's part. */
  public static String nameOf(PithId id) {
    return PART_PREFIX + id.text();
  }

  public static boolean isRecord(String partName) {
    return partName.startsWith(PART_PREFIX);
  }

  public static PithId idOf(String partName) {
    return new PithId(partName.substring(PART_PREFIX.length()));
  }

  /** That of the record's part, found without reading its documents. */
  public long fingerprint(Holdings.Revision held) {
    return fingerprint(held.fingerprint(), copies.of(held.id(), held.isBundle()));
  }

  /**
   * Every document that is written has just been verified. Each step is done for all the holdings
   * before the next, which keeps its code in the processor's caches.
   */
  public List<Rendered> render(List<Holding> holdings) {
    List<Parsed> parsed = holdings.stream().map(this::parse).toList();
    List<Part> parts = parsed.stream().map(this::part).toList();
    return IntStream.range(0, parts.size())
        .mapToObj(i -> new Rendered(parts.get(i), row(parsed.get(i))))
        .toList();
  }

  private Parsed parse(Holding holding) {
    Verified main = holding.main();
    List<Copies.Copy> elsewhere = copies.of(main.summary().id(), main instanceof VerifiedBundle);
    Authors authors = Authors.of(main, holding.enrichment());
    RecordContext context = RecordContext.of(holding, elsewhere);
    return new Parsed(holding, elsewhere, authors, RecordView.of(main, authors, context, pages));
  }

  private PaperTable.NewRow row(Parsed record) {
    Summary summary = record.holding().summary();
    // A row has only signed names, and a bounded number of them.
    Authors authors = summary.hasAllAuthors() ? record.authors() : Authors.of(summary);
    String abstractText = record.holding().main().listedAbstract(record.holding().enrichment());
    SearchRows search = new SearchRows(summary, authors);
    BulkRow bulk = BulkRow.of(summary, authors, pages.settings());
    return new PaperTable.NewRow(
        Paper.of(summary, record.holding().fingerprint()),
        cell ->
            switch (cell) {
              case ENTRY ->
                  Stored.of(Entry.of(summary, authors, Entry.noticesOf(record.holding())));
              case SEARCH_ROW -> search.paperRow();
              case ARXIV_ROW -> search.arxivRow();
              case WORDS -> search.words();
              case NAMES -> search.names();
              case ABSTRACT_TERMS -> SearchRows.abstractTerms(abstractText);
              case CSV -> bulk.in(BulkData.Format.CSV);
              case JSONL -> bulk.in(BulkData.Format.JSONL);
              case BIBTEX -> bulk.in(BulkData.Format.BIBTEX);
              case CATALOGUE ->
                  bulk.inCatalogue(abstractText, record.view().paper().excerpt().text());
            });
  }

  private static long fingerprint(long holding, List<Copies.Copy> elsewhere) {
    return Fingerprint.mix(holding, elsewhere.toString());
  }

  private Part part(Parsed record) {
    Holding holding = record.holding();
    Verified main = holding.main();
    PithId id = main.summary().id();
    List<SiteFile.InMemory> files = new ArrayList<>(8);
    holding.items().forEach(item -> files.add(SiteFile.of(item.path(), holding.bytes(item))));

    files.add(SiteFile.of(Layout.page(id), pages.renderRecord(Layout.page(id), record.view())));
    if (main instanceof VerifiedBundle bundle) {
      files.add(SiteFile.of(Layout.state(id), bundle.stateBytes()));
      if (full) {
        files.add(SiteFile.of(Layout.hints(id), hints.file(bundle, record.elsewhere())));
      }
      files.add(files.get(0).copyAt(Layout.wellKnownBundle(id)));
    }
    return new Part(
        nameOf(id),
        Part.Stage.RECORDS,
        fingerprint(holding.fingerprint(), record.elsewhere()),
        files::forEach);
  }
}
