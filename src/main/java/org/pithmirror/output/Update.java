package org.pithmirror.output;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.pithmirror.layout.Layout;
import org.pithmirror.run.Parallel;
import org.pithmirror.run.Progress;
import org.pithmirror.site.Part;
import org.pithmirror.site.SiteFile;

/**
 * Carries out a {@link Survey}, in an order that keeps a live site whole and any crash repairable.
 */
final class Update {
  private final Path root;
  private final Survey survey;
  private final AtomicWriter writer;
  private final Map<Part.Stage, List<Part>> stages = new EnumMap<>(Part.Stage.class);
  private long removed;

  Update(Path root, Survey survey) {
    this.root = root;
    this.survey = survey;
    this.writer = new AtomicWriter(root);
    survey.outdated.forEach(
        part -> stages.computeIfAbsent(part.stage(), stage -> new ArrayList<>()).add(part));
  }

  /**
   * Renders one outdated page of each template, so that a broken template stops the build before it
   * changes anything.
   */
  void rehearse() {
    Map<String, Part> samples = new TreeMap<>();
    for (Part part : survey.outdated) {
      if (!part.template().isEmpty()) {
        samples.putIfAbsent(part.template(), part);
      }
    }
    Parallel.forEach(List.copyOf(samples.values()), Part::render);
  }

  SiteFolder.Change apply(Progress progress) {
    writer.clearStaging();
    try {
      writeLedger();
      long ledgerFiles = writer.filesWritten();
      deleteWhatIsInTheWay();
      // As one string, a mass removal's paths take less memory while the parts are rendered.
      String stale = String.join("\n", survey.stale);
      survey.stale.clear();
      try (Progress.Task task = progress.start("Writing", survey.outdated.size())) {
        for (Map.Entry<Part.Stage, List<Part>> stage : stages.entrySet()) {
          if (stage.getKey() == Part.Stage.RECORDS) {
            writer.hide(newFoldersOf(stage.getValue()));
          }
          Parallel.forEach(
              stage.getValue(),
              part -> {
                write(part);
                task.step();
              });
          writer.reveal();
        }
      }
      stale.lines().forEach(this::delete);
      writer.delete(Ledger.LEAVING);
      SiteSize ledgerAndLock =
          new SiteSize(
              Ledger.SHARDS + 1,
              survey.ledgerBytes.sum(),
              survey.ledgerBytes.sum() / Ledger.SHARDS);
      return new SiteFolder.Change(
          writer.filesWritten() - ledgerFiles, removed, survey.stamps.size().plus(ledgerAndLock));
    } finally {
      writer.clearStaging();
    }
  }

  /** The folders of records that the site does not have yet, as on a first build. */
  private List<String> newFoldersOf(List<Part> records) {
    return Layout.RECORD_FOLDERS.stream()
        .filter(folder -> Files.notExists(root.resolve(folder), LinkOption.NOFOLLOW_LINKS))
        .filter(
            folder ->
                records.stream()
                    .flatMap(part -> part.paths().stream())
                    .anyMatch(path -> path.startsWith(folder + "/")))
        .toList();
  }

  private void writeLedger() {
    List<String> leaving = new ArrayList<>(survey.stale);
    leaving.addAll(survey.moved);
    if (!leaving.isEmpty()) {
      writer.write(List.of(new SiteFile(Ledger.LEAVING, Ledger.encode(leaving))));
    }
    Parallel.forEach(
        List.copyOf(survey.changedShards),
        shard ->
            writer.write(
                List.of(new SiteFile(Ledger.path(shard), Ledger.encode(survey.pathsOf(shard))))));
  }

  /**
   * Stale files go last, once nothing links to them. But an operator's asset may have turned from a
   * file into a folder, or changed only in case, and then the old one must go first.
   */
  private void deleteWhatIsInTheWay() {
    List<String> assets =
        survey.stale.stream().filter(path -> path.startsWith(Layout.ASSETS)).toList();
    assets.forEach(this::delete);
    assets.forEach(survey.stale::remove);
  }

  private void delete(String path) {
    if (writer.delete(path)) {
      removed++;
    }
  }

  private void write(Part part) {
    List<SiteFile> files = part.render();
    List<String> paths = part.paths();
    if (!files.stream().map(SiteFile::path).toList().equals(paths)) {
      throw new IllegalStateException(part.key() + " rendered files that the ledger does not list");
    }
    writer.write(files);
    PartStamp.of(writer::locate, part, paths, survey.site.fingerprint())
        .ifPresent(survey.stamps::add);
  }
}
