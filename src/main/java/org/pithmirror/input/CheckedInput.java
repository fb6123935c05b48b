package org.pithmirror.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.stream.Stream;
import org.pithmirror.config.Config;
import org.pithmirror.config.Selection;
import org.pithmirror.run.Progress;

/** Every file that was looked at, the catalog chosen from them, and the counts. */
public final class CheckedInput {
  private final List<InputFile> files;
  private final Catalog catalog;
  private final Selection selection;
  private final EnumMap<FileResult.Status, Integer> counts = new EnumMap<>(FileResult.Status.class);
  private final List<FileResult> troubles = new ArrayList<>();

  public CheckedInput(List<InputFile> files, Selection selection) {
    this(files, Catalog.of(files, selection), selection);
  }

  public CheckedInput(List<InputFile> files, Catalog catalog, Selection selection) {
    this.files = files;
    this.catalog = catalog;
    this.selection = selection;
    for (InputFile file : files) {
      FileResult result = FileResult.of(file, catalog, selection);
      counts.merge(result.status(), 1, Integer::sum);
      if (result.isWarned() || result.status() == FileResult.Status.REJECTED) {
        troubles.add(result);
      }
    }
    troubles.sort(Comparator.comparing(FileResult::file));
  }

  /** Checks the configured input folder, with the help of the cache. */
  public static CheckedInput read(Config config, Listing listing, Cache cache, Progress progress) {
    return new CheckedInput(
        new InputReader(config.trustedKeys(), progress)
            .read(listing, config.folders().input(), cache),
        config.selection());
  }

  public List<InputFile> files() {
    return files;
  }

  public Catalog catalog() {
    return catalog;
  }

  /** In order of path. Each is made on demand, to keep a large run small. */
  public Stream<FileResult> results() {
    return files.stream()
        .sorted(Comparator.comparing(InputFile::path))
        .map(file -> FileResult.of(file, catalog, selection));
  }

  /** The files that were rejected or warned about, in order of path. */
  public List<FileResult> troubles() {
    return Collections.unmodifiableList(troubles);
  }

  public int count(FileResult.Status status) {
    return counts.getOrDefault(status, 0);
  }

  public int rejected() {
    return count(FileResult.Status.REJECTED);
  }

  public int warned() {
    return troubles.size() - rejected();
  }
}
