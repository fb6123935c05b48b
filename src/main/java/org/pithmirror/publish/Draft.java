package org.pithmirror.publish;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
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

  Draft(SiteFolder folder, Staging staging, Store store) {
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

  /** Stages parts, by their keys, ahead of planning. Any thread may call it. */
  public void stage(Section section, Map<String, List<SiteFile>> rendered) {
    Map<String, Staging.Staged> staged = new LinkedHashMap<>();
    rendered.forEach((key, files) -> staged.put(key, staging.stage(section.stage(), files)));
    staged.forEach((key, files) -> parts.staged(new Parts.Key(section.name(), key), files));
  }

  /** Takes back the parts that were staged ahead on a guess that has proved wrong. */
  public void unstageUnless(Section section, Predicate<String> stillRight, Progress progress) {
    try (Progress.Task task = progress.start("Sorting", parts.stagedCount())) {
      for (String key : parts.stagedKeys(section.name())) {
        if (!stillRight.test(key)) {
          Parts.Key part = new Parts.Key(section.name(), key);
          staging.discard(section.stage(), parts.unstage(part));
          parts.makeDue(part);
        }
        task.step();
      }
    }
  }

  /**
   * Renders the parts that are due.
   *
   * @param fingerprint of what every section depends on
   * @param quick whether to trust that nothing else has touched the files
   */
  public void complete(List<Section> sections, long fingerprint, boolean quick, Progress progress) {
    if (!known) {
      parts.forgetAll();
    }
    plan(sections, fingerprint, progress);
    if (!quick) {
      makeTouchedPartsDue(progress);
    }
    Map<String, Section> byName =
        sections.stream().collect(Collectors.toMap(Section::name, section -> section));
    int due = parts.settleDue();

    try (Progress.Task task = progress.start("Writing", due)) {
      Parallel.forEach(
          parts.due(),
          part -> {
            Section section = requireNonNull(byName.get(part.section()));
            stage(section, Map.of(part.key(), section.render(part.key())));
            task.step();
          });
    }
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

  private void plan(List<Section> sections, long fingerprint, Progress progress) {
    Map<String, Long> shapes = new HashMap<>(parts.shapes());
    List<String> restarted = new ArrayList<>();
    List<Follower> fresh = new ArrayList<>();
    List<Follower> following = new ArrayList<>();
    for (Section section : sections) {
      Long shape = Fingerprint.mix(fingerprint, section.shape());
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

  private void makeTouchedPartsDue(Progress progress) {
    try (Progress.Task task = progress.start("Comparing", parts.undisturbedCount())) {
      Parallel.forEach(
          Parallel.batches(parts.undisturbed(), BATCH),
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
