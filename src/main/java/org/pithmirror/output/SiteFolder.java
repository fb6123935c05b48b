package org.pithmirror.output;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.FolderLock;
import org.pithmirror.files.Paths;
import org.pithmirror.input.Cache;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.Layout;
import org.pithmirror.run.Progress;
import org.pithmirror.site.Part;
import org.pithmirror.site.Site;
import org.pithmirror.site.SiteFile;

/** The output folder, locked for one build. */
public final class SiteFolder implements AutoCloseable {
  private static final String LOCK = Ledger.FOLDER + "/lock";
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)\\..*|CNAME|(readme|licen[cs]e|copying)([.-].*)?|lost\\+found|thumbs\\.db|desktop\\.ini");

  private final Path root;
  private final Ledger ledger;
  private final Set<String> topLevelNames;
  private final boolean isMirror;
  private final FolderLock lock;

  /** What locking created, innermost first. It goes again if the build changes nothing. */
  private final List<Path> provisional;

  private SiteFolder(Path root, FolderLock lock, List<Path> provisional) throws IOException {
    this.root = root;
    this.ledger = new Ledger(root);
    this.lock = lock;
    this.provisional = provisional;
    this.topLevelNames = namesIn(root);
    this.isMirror = isMirror(root);
  }

  /** What a build did to the folder. */
  public record Change(long written, long removed, SiteSize size) {}

  public static SiteFolder open(Path output) {
    try {
      Path root = Files.isSymbolicLink(output) ? Paths.real(output) : output;
      refuseOtherContent(root);
      List<Path> provisional = new ArrayList<>();
      for (Path path = root.toAbsolutePath().resolve(LOCK);
          path != null && Files.notExists(path);
          path = path.getParent()) {
        provisional.add(path);
      }
      Files.createDirectories(root.resolve(Ledger.FOLDER));
      FolderLock lock =
          FolderLock.acquire(root.resolve(LOCK))
              .orElseThrow(
                  () ->
                      new CannotRunException(
                          Paths.shown(output)
                              + ": another build is running on this folder. Wait for it to"
                              + " finish."));
      return new SiteFolder(root, lock, provisional);
    } catch (IOException e) {
      throw CannotRunException.io("write to", output, e);
    }
  }

  /** Every document that an earlier build may have published here. */
  public List<DocumentRef> publishedDocuments() {
    Set<DocumentRef> documents = new HashSet<>();
    Consumer<List<String>> collect =
        paths -> paths.forEach(path -> Layout.documentAt(path).ifPresent(documents::add));
    ledger.read(Ledger.LEAVING).ifPresent(collect);
    boolean incomplete = false;
    for (int shard = 0; shard < Ledger.SHARDS; shard++) {
      Optional<List<String>> paths = ledger.read(Ledger.path(shard));
      paths.ifPresent(collect);
      incomplete |= paths.isEmpty();
    }
    if (incomplete && isMirror) {
      collect.accept(ledger.recognise());
    }
    return List.copyOf(documents);
  }

  /**
   * Finds what must change. A host file that the operator wrote is left out, and named to {@code
   * kept}.
   */
  public Survey survey(Site site, Cache cache, Consumer<Path> kept) {
    List<Part> parts = new ArrayList<>();
    for (Part part : site.parts()) {
      if (Layout.HOST_FILES.contains(part.key()) && isOperators(part.render().get(0))) {
        kept.accept(root.resolve(part.key()));
      } else {
        parts.add(part);
      }
    }
    return new Survey(root, topLevelNames, isMirror, site, parts, cache);
  }

  public Change update(Survey survey, Cache cache, Progress progress) {
    Update update = new Update(root, survey);
    update.rehearse();
    provisional.clear();
    Change change = update.apply(progress);
    survey.stamps.save(cache, root);
    return change;
  }

  @Override
  public void close() {
    try (lock) {
      for (Path path : provisional) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException nowInUse) {
      provisional.clear();
    } catch (IOException e) {
      throw CannotRunException.io("unlock", root, e);
    }
  }

  /** A file that is not listed as ours, and holds something that ours would not. */
  private boolean isOperators(SiteFile ours) {
    Path file = root.resolve(ours.path());
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try {
      byte[] found = Files.readAllBytes(file);
      if (Arrays.equals(
          found, Arrays.copyOf(ours.bytes(), Math.min(found.length, ours.bytes().length)))) {
        return false;
      }
    } catch (IOException e) {
      throw CannotRunException.io("read", file, e);
    }
    return !ledger
        .read(Ledger.path(Ledger.shardOf(ours.path())))
        .orElse(List.of())
        .contains(ours.path());
  }

  private static void refuseOtherContent(Path root) throws IOException {
    if (Files.isSymbolicLink(root.resolve(Ledger.FOLDER))) {
      throw new CannotRunException(
          Paths.shown(root.resolve(Ledger.FOLDER))
              + ": this is a symbolic link. Remove it and build again.");
    }
    if (Files.notExists(root) || isMirror(root)) {
      return;
    }
    for (String name : namesIn(root)) {
      if (!HARMLESS.matcher(name).matches()) {
        throw new CannotRunException(
            Paths.shown(root)
                + ": the output folder holds \""
                + name
                + "\" and is not a mirror. Choose an empty folder. Nothing was changed.");
      }
    }
  }

  /**
   * A copy made without dotfiles has lost its ledger, but still has its manifest and search index.
   */
  private static boolean isMirror(Path root) {
    return new Ledger(root).exists()
        || (Files.isRegularFile(root.resolve(Layout.MANIFEST))
            && Files.isRegularFile(root.resolve(Layout.SEARCH_INDEX)));
  }

  private static Set<String> namesIn(Path folder) throws IOException {
    return Paths.list(folder).stream()
        .map(path -> String.valueOf(path.getFileName()))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
