package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Host;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Store;
import org.pithmirror.text.Authors;

/**
 * The tables under {@code data/}, split by the start of the ID, and the catalogue that has them
 * all. Every part exists, even if it is empty.
 */
public final class BulkData implements Section.ByIdPrefix {
  public static final String FOLDER = "data/";

  private final Store store;
  private final SiteSettings site;
  private final int records;
  private final int prefixLength;
  private final Catalogue catalogue;

  /** The parts whose sizes and catalogue rows the cache does not yet have. */
  private final ConcurrentMap<String, Boolean> stale = new ConcurrentHashMap<>();

  private @Nullable List<SiteFile> catalogueFiles;

  /** The paths of one part's files. */
  public record Names(String label, String csv, String jsonl, String bib) {
    static Names of(String prefix) {
      String label = prefix.isEmpty() ? "all" : prefix;
      String stem = FOLDER + "records-" + label;
      return new Names(label, stem + ".csv", stem + ".jsonl", stem + ".bib");
    }
  }

  /** One part, and the bytes of each of its files. */
  public record Sizes(Names names, long csv, long jsonl, long bib) {}

  public BulkData(Store store) {
    this.store = store;
    this.site = store.config().site();
    this.records = store.holdings().count();
    // IDs spread evenly over 32 values a character, so a part has about 1,000 rows at most until
    // the mirror passes a million.
    this.prefixLength = records <= 200 ? 0 : records <= 32_000 ? 1 : 2;
    this.catalogue = new Catalogue(store.index());
    store
        .index()
        .define(
            "CREATE TABLE IF NOT EXISTS bulk_size (prefix TEXT PRIMARY KEY, csv INTEGER, jsonl"
                + " INTEGER, bib INTEGER)");
  }

  public List<String> keys() {
    return IdPrefixes.ofLength(prefixLength);
  }

  /**
   * This section, the list of its URLs, and the catalogue. The revision covers the holdings and the
   * journal.
   */
  public List<Section> sections(long revision) {
    Part list =
        Part.file(
            Stage.LISTINGS,
            FOLDER + "files.txt",
            shape(),
            () ->
                keys().stream()
                    .map(Names::of)
                    .flatMap(part -> Stream.of(part.csv(), part.jsonl(), part.bib()))
                    .map(path -> site.urlOf(path, "../") + "\n")
                    .collect(Collectors.joining())
                    .getBytes(UTF_8));
    return List.of(
        this, list, new Part(FOLDER + "catalogue", Stage.LISTINGS, revision, this::catalogueFiles));
  }

  /**
   * Parts are rendered in order of name, so this one's come before those that would wait for them.
   */
  @Override
  public String name() {
    return "bulk data";
  }

  @Override
  public int prefixLength() {
    return prefixLength;
  }

  @Override
  public void startOver(Consumer<String> due) {
    catalogue.clear();
    store.index().update("DELETE FROM bulk_size");
    keys().forEach(prefix -> stale.put(prefix, true));
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    stale.put(prefixOf(change.paper().id()), true);
  }

  @Override
  public void finish(Consumer<String> due) {
    JournalNews.tell(store, this, prefix -> stale.put(prefix, true));
    stale.keySet().forEach(due);
  }

  @Override
  public List<SiteFile> render(String prefix) {
    List<SiteFile> files = new ArrayList<>();
    // The map's lock makes another thread that needs this part wait for it.
    stale.compute(
        prefix,
        (key, wasStale) -> {
          files.addAll(refresh(prefix));
          return null;
        });
    return files;
  }

  /** One part's files alone, for a deposit. */
  public List<SiteFile> tables(String prefix) {
    return tables(prefix, row -> {});
  }

  /** Not before planning is over. */
  public List<Sizes> sizes() {
    catchUp();
    return store
        .index()
        .list(
            "SELECT * FROM bulk_size ORDER BY prefix",
            row -> new Sizes(Names.of(row.text(1)), row.number(2), row.number(3), row.number(4)));
  }

  /** Those that the host allows. Not before planning is over. */
  public synchronized List<SiteFile> catalogueFiles() {
    if (catalogueFiles == null) {
      catchUp();
      catalogueFiles =
          catalogue.files(keys(), records).stream()
              .filter(file -> file.size() <= largestFile(site.host()))
              .toList();
    }
    return catalogueFiles;
  }

  /** Cloudflare Pages refuses a file over 25 MiB, and GitHub refuses to push one over 100 MiB. */
  private static long largestFile(Host host) {
    return switch (host) {
      case CLOUDFLARE -> 25 << 20;
      case GITHUB_PAGES -> 100 << 20;
      case GENERIC -> Long.MAX_VALUE;
    };
  }

  private void catchUp() {
    for (String prefix : keys()) {
      stale.computeIfPresent(
          prefix,
          (key, wasStale) -> {
            refresh(prefix);
            return null;
          });
    }
  }

  private List<SiteFile> refresh(String prefix) {
    StringBuilder rows = new StringBuilder();
    List<SiteFile> files =
        tables(prefix, row -> Tables.print(rows, row.catalogueCells(lastChanged(row.summary()))));
    catalogue.put(prefix, rows.toString());
    store
        .index()
        .update(
            "INSERT OR REPLACE INTO bulk_size VALUES (?, ?, ?, ?)",
            prefix,
            files.get(0).size(),
            files.get(1).size(),
            files.get(2).size());
    return files;
  }

  private List<SiteFile> tables(String prefix, Consumer<BulkRow> eachRow) {
    Tables tables = new Tables();
    for (Summary summary : store.holdings().between(prefix, prefix)) {
      BulkRow row = BulkRow.of(summary, Authors.of(summary), site);
      tables.add(row);
      eachRow.accept(row);
    }
    return tables.files(Names.of(prefix));
  }

  /** When this mirror's copy last changed, or with no journal the date of its latest event. */
  private Instant lastChanged(Summary paper) {
    return store
        .journal()
        .changedAt(paper.id())
        .orElseGet(
            () -> Collections.max(List.of(paper.submittedAt(), paper.details().lastEvent())));
  }
}
