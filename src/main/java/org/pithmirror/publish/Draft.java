package org.pithmirror.publish;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Paper;
import org.pithmirror.site.PaperTable;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;
import org.pithmirror.site.page.RecordPages;
import org.pithmirror.store.Holding;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * The next state of the site, prepared in staging. Nothing that readers see changes until it is
 * published. This is the one place that decides which parts must be rendered.
 */
final class Draft {
  private static final String GENERATION = "generation of the site";
  private static final int BATCH = 64;

  /** Once a site's inodes outgrow memory, each look at a file waits for the disk. */
  private static final int DISK_THREADS = Math.max(Parallel.cores(), 8);

  private final SiteFolder folder;
  private final Store store;
  private final RecordPages records;
  private final PartTable parts;
  private final PaperTable rows;
  private final long settings;
  private final boolean trustsFiles;
  private final Progress progress;

  /**
   * @param settings a fingerprint of what every part depends on
   * @param quick whether to trust that only builds have touched the site
   */
  Draft(
      SiteFolder folder,
      Store store,
      RecordPages records,
      long settings,
      boolean quick,
      Progress progress) {
    this.folder = folder;
    this.store = store;
    this.records = records;
    this.parts = new PartTable(store.index());
    this.rows = new PaperTable(store.index());
    this.settings = settings;
    this.trustsFiles =
        quick && store.index().fact(GENERATION).equals(Long.toString(folder.generation()));
    this.progress = progress;
  }

  /** The records that must be rendered even if the scan finds their input files unchanged. */
  List<PithId> dueRecords() {
    Map<String, Long> wanted = new ConcurrentHashMap<>();
    for (Holdings.Revision held : store.holdings().revisions()) {
      wanted.put(RecordPages.nameOf(held.id()), records.fingerprint(held));
    }
    List<PithId> due = new ArrayList<>();
    for (String gone : removeUpToDate(wanted, true)) {
      // The pages of a paper's versions link to each other.
      String arxivId = rows.arxivIdOf(RecordPages.idOf(gone));
      store.holdings().versionsOf(arxivId).forEach(version -> due.add(version.id()));
    }
    wanted.keySet().forEach(name -> due.add(RecordPages.idOf(name)));
    return due;
  }

  /** Renders the records' files and rows, while their verified documents are at hand. */
  void addRecords(List<Holding> holdings) {
    List<RecordPages.Rendered> rendered = records.render(holdings);
    stage(rendered.stream().map(RecordPages.Rendered::part).toList());
    rows.putAll(rendered.stream().map(RecordPages.Rendered::row).toList());
  }

  /**
   * For those that may be staged already. Their old files go, with folders that others might fill.
   */
  synchronized void replaceRecords(List<Holding> holdings) {
    for (Holding holding : holdings) {
      parts
          .find(RecordPages.nameOf(holding.summary().id()))
          .ifPresent(staged -> folder.staging().discard(Part.Stage.RECORDS, staged.paths()));
    }
    addRecords(holdings);
  }

  /** Before any listing is added. */
  Iterable<PithId> addedRecords() {
    return Parallel.flat(
        parts.unpublished(),
        part -> Stream.of(part.name()).filter(RecordPages::isRecord).map(RecordPages::idOf));
  }

  /** Forgets the records that are no longer published, and returns the rest. */
  Papers finishRecords() {
    Map<PithId, Paper> gone = new HashMap<>();
    rows.all().forEach(paper -> gone.put(paper.id(), paper));
    List<Paper> published = new ArrayList<>();
    for (Holdings.Revision held : store.holdings().revisions()) {
      published.add(requireNonNull(gone.remove(held.id()), "a published record has no row"));
    }
    for (PithId id : gone.keySet()) {
      rows.remove(id);
      parts.remove(RecordPages.nameOf(id));
    }
    return new Papers(rows, published);
  }

  /** Makes these the site's parts beside its records, and renders those that are due. */
  void addListings(List<Part> plan) {
    Map<String, Long> wanted = new ConcurrentHashMap<>();
    plan.forEach(part -> wanted.put(part.name(), part.fingerprint()));
    removeUpToDate(wanted, false).forEach(parts::remove);
    try (Progress.Task task = progress.start("Writing", wanted.size())) {
      for (boolean isEntrance : List.of(false, true)) {
        Parallel.forEach(
            plan.stream()
                .filter(part -> (part.stage() == Part.Stage.ENTRANCES) == isEntrance)
                .filter(part -> wanted.containsKey(part.name()))
                .toList(),
            part -> {
              stage(List.of(part));
              task.step();
            });
      }
    }
  }

  /** Of a part that is one file, as it will be published; 0 if there is none. */
  long sizeOf(String path) {
    return parts.bytesOf(path);
  }

  SiteFolder.Change publish() {
    long removed = new Publication(folder, parts).run();
    Parallel.forEach(
        Parallel.batches(parts.unpublished(), BATCH),
        DISK_THREADS,
        batch -> parts.setStamps(batch, this::stampOf));
    store.index().remember(GENERATION, folder.generation());
    store.index().commit();
    return new SiteFolder.Change(
        folder.staging().written(), removed, parts.size().plus(folder.ledger().size()).plusFile(0));
  }

  private void stage(List<Part> due) {
    parts.putAll(
        due.stream().map(folder.staging()::stage).toList(),
        part -> Fingerprint.mix(settings, part.fingerprint()));
  }

  /**
   * Leaves in {@code wanted}, which maps names to fingerprints, only the parts that are due.
   * Returns the names of the parts that were rendered once and are no longer wanted.
   */
  private List<String> removeUpToDate(Map<String, Long> wanted, boolean amongRecords) {
    List<String> gone = Collections.synchronizedList(new ArrayList<>());
    try (Progress.Task task = progress.start("Comparing", parts.count(amongRecords))) {
      Parallel.forEach(
          Parallel.batches(parts.all(amongRecords), BATCH),
          DISK_THREADS,
          batch -> {
            for (PartTable.Rendered part : batch) {
              Long fingerprint = wanted.get(part.name());
              if (fingerprint == null) {
                gone.add(part.name());
              } else if (isUpToDate(part, fingerprint)) {
                wanted.remove(part.name());
              }
              task.step();
            }
          });
    }
    return gone;
  }

  private boolean isUpToDate(PartTable.Rendered part, long fingerprint) {
    Long stamp = part.stamp();
    return stamp != null
        && part.fingerprint() == Fingerprint.mix(settings, fingerprint)
        && (trustsFiles || stamp == stampOf(part));
  }

  private long stampOf(PartTable.Rendered part) {
    return new SiteTree(folder.root()).stampOf(part.paths());
  }
}
