package org.pithmirror.publish;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.site.page.RecordPages;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * The next state of the site, prepared in staging. Nothing that readers see changes until it is
 * published.
 */
public final class Draft {
  private static final String GENERATION = "generation of the site";

  private static final int BATCH = 64;

  /** Once a site's inodes outgrow memory, each look at a file waits for the disk. */
  private static final int DISK_QUEUE = 8;

  private final SiteFolder folder;
  private final SiteTree site;
  private final Store store;
  private final Parts parts;
  private final Staging staging;
  private final boolean known;
  private final long fingerprint;
  private final Progress progress;

  Draft(SiteFolder folder, Staging staging, Store store, long fingerprint, Progress progress) {
    this.fingerprint = fingerprint;
    this.progress = progress;
    this.folder = folder;
    this.site = new SiteTree(folder.root());
    this.staging = staging;
    this.store = store;
    this.parts = new Parts(store.index());
    this.known = store.index().fact(GENERATION).equals(Long.toString(folder.generation()));
  }

  /**
   * Whether the site is as this index's last build left it, so that the holdings' changes are all
   * that it lacks.
   */
  public boolean isIncremental() {
    return known;
  }

  /**
   * Finishes the store's scan. Each record that is due is staged while its documents are at hand,
   * so that none is verified twice.
   *
   * @param quick whether to trust that nothing else has touched the files
   */
  void stageRecords(RecordPages records, boolean quick) {
    if (!known || !shapeOf(records).equals(parts.shapes().get(records.name()))) {
      store.revisitAll();
    } else {
      if (!quick) {
        makeTouchedPartsDue(records.name(), true);
      }
      store.revisit(Parallel.lazily(parts.due(), part -> new PithId(part.key())));
    }
    store.settle(
        progress,
        holding -> stage(records, holding.summary().id().text(), records.render(holding)));
  }

  /** For the records that the store has been given more files of since. */
  void restageRecords(RecordPages records) {
    store.settle(
        progress,
        holding -> {
          String key = holding.summary().id().text();
          synchronized (this) {
            // Discarding clears empty folders away, which another thread might be filling.
            staging.discard(records.stage(), parts.unstage(new Parts.Key(records.name(), key)));
            stage(records, key, records.render(holding));
          }
        });
  }

  /** Renders the other parts that are due. The records come first among the sections. */
  void complete(List<Section> sections, boolean quick) {
    if (!known) {
      parts.forgetAll();
    }
    plan(sections);
    if (!quick) {
      makeTouchedPartsDue(sections.get(0).name(), false);
    }
    Map<String, Section> byName =
        sections.stream().collect(Collectors.toMap(Section::name, section -> section));
    try (Progress.Task task = progress.start("Writing", parts.settleDue())) {
      Parallel.forEach(
          parts.due(),
          part -> {
            Section section = requireNonNull(byName.get(part.section()));
            stage(section, part.key(), section.render(part.key()));
            task.step();
          });
    }
  }

  private void stage(Section section, String key, List<SiteFile> files) {
    parts.staged(new Parts.Key(section.name(), key), staging.stage(section.stage(), files));
  }

  private Long shapeOf(Section section) {
    return Fingerprint.mix(fingerprint, section.shape());
  }

  public SiteFolder.Change publish() {
    long written = parts.written();
    long removed = new Publication(folder, staging, parts, known).run();
    Parallel.forEach(
        parts.unstamped(), part -> parts.setStamp(part.key(), site.stampOf(part.paths())));
    store.holdings().changes().clear();
    store.index().remember(GENERATION, folder.generation());
    store.index().commit();
    return new SiteFolder.Change(
        written, removed, parts.size().plus(folder.ledger().size()).plusFile(0));
  }

  private void plan(List<Section> sections) {
    Map<String, Long> shapes = new HashMap<>(parts.shapes());
    List<String> restarted = new ArrayList<>();
    List<Follower> fresh = new ArrayList<>();
    List<Follower> following = new ArrayList<>();
    for (Section section : sections) {
      Long shape = shapeOf(section);
      boolean startsOver = !shape.equals(shapes.remove(section.name()));
      Consumer<String> due = parts.dueIn(section.name());
      if (startsOver) {
        section.startOver(due);
        parts.setShape(section.name(), shape);
        restarted.add(section.name());
      }
      if (section instanceof Section.OfPapers follower) {
        (startsOver ? fresh : following).add(new Follower(follower, due));
      }
    }
    Holdings holdings = store.holdings();
    if (!fresh.isEmpty()) {
      tell(fresh, holdings.allAsNew(), holdings.count(), progress);
    }
    if (!following.isEmpty()) {
      tell(following, holdings.changes().all(), (int) holdings.changes().count(), progress);
    }
    Stream.concat(fresh.stream(), following.stream())
        .forEach(follower -> follower.section().finish(follower.due()));
    restarted.forEach(parts::dropUnlessDue);
    shapes.keySet().forEach(parts::dropSection);
  }

  private record Follower(Section.OfPapers section, Consumer<String> due) {}

  /** A section at a time for each batch, so that the threads seldom want the index together. */
  private static void tell(
      List<Follower> followers, Iterable<Changes.Change> changes, int count, Progress progress) {
    try (Progress.Task task = progress.start("Planning", count)) {
      Parallel.forEach(
          Parallel.batches(changes, BATCH),
          batch -> {
            for (Follower follower : followers) {
              batch.forEach(change -> follower.section().note(change, follower.due()));
            }
            batch.forEach(change -> task.step());
          });
    }
  }

  private void makeTouchedPartsDue(String section, boolean inside) {
    try (Progress.Task task =
        progress.start("Comparing", parts.undisturbedCount(section, inside))) {
      Parallel.forEach(
          Parallel.batches(parts.undisturbed(section, inside), BATCH),
          Math.max(Parallel.cores(), DISK_QUEUE),
          batch -> {
            for (Parts.Published part : batch) {
              if (site.stampOf(part.paths()) != part.stamp()) {
                parts.makeDue(part.key());
              }
              task.step();
            }
          });
    }
  }
}
