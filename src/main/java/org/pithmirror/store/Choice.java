package org.pithmirror.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Scope;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;

/**
 * Decides which files of one ID are published, and what becomes of the others. It works from what
 * the index remembers, and checks no signature.
 */
final class Choice {
  private final List<InputFile> files;
  private final Scope scope;
  private final List<InputFile.Accepted> bundles;
  private final List<InputFile.Accepted> records;
  private final History history;
  private final boolean isWanted;
  private final Set<Path> confirmed = new HashSet<>();
  private InputFile.@Nullable Arxiv arxiv;
  private @Nullable Enrichment enrichment;
  private @Nullable Summary summary;
  private @Nullable List<InventoryEntry> entries;

  /** Of files with the same content, the one that comes first in the list wins. */
  Choice(List<InputFile> files, Function<InputFile.Arxiv, ArxivFile> reader, Scope scope) {
    this.files = files;
    this.scope = scope;
    this.bundles = BundleOrder.ranked(ofKind(files, Kind.BUNDLE));
    this.records =
        ofKind(files, Kind.RECORD)
            .sorted(
                Comparator.comparing(InputFile.Accepted::summary, Summary.PRECEDENCE.reversed()))
            .toList();
    this.history = History.of(bundles);
    this.isWanted = !isEmpty() && scope.objection(main().summary()).isEmpty();
    for (InputFile file : files) {
      if (file instanceof InputFile.Arxiv candidate && !isEmpty()) {
        consider(candidate, reader.apply(candidate));
      }
    }
  }

  private static Stream<InputFile.Accepted> ofKind(List<InputFile> files, Kind kind) {
    return files.stream()
        .filter(InputFile.Accepted.class::isInstance)
        .map(InputFile.Accepted.class::cast)
        .filter(file -> file.summary().kind() == kind);
  }

  /** Whether no file is a document. */
  boolean isEmpty() {
    return bundles.isEmpty() && records.isEmpty();
  }

  boolean isWanted() {
    return isWanted;
  }

  /** The document that makes the page. */
  InputFile.Accepted main() {
    return (bundles.isEmpty() ? records : bundles).get(0);
  }

  /** In order of precedence. */
  List<InputFile.Accepted> documents(Kind kind) {
    return kind == Kind.BUNDLE ? bundles : records;
  }

  InputFile.@Nullable Accepted current(Kind kind) {
    return documents(kind).isEmpty() ? null : documents(kind).get(0);
  }

  History history() {
    return history;
  }

  InputFile.@Nullable Arxiv arxivFile() {
    return arxiv;
  }

  @Nullable Enrichment enrichment() {
    return enrichment;
  }

  /**
   * What lists show: the main document, with what arXiv's metadata adds and any alarm among its
   * warnings.
   */
  Summary summary() {
    if (summary == null) {
      Summary enriched = enrichment == null ? main().summary() : main().summary().with(enrichment);
      summary =
          history.dropped().isEmpty()
              ? enriched
              : enriched.withAlarm(History.alarm(history.dropped()));
    }
    return summary;
  }

  /**
   * For the inventory: the bundle's entry and then the bare record's. The first has the
   * attachments.
   */
  List<InventoryEntry> entries() {
    if (entries == null) {
      entries = listEntries();
    }
    return entries;
  }

  private List<InventoryEntry> listEntries() {
    Summary first = main().summary();
    List<Item> attachments = new ArrayList<>();
    history
        .earlier()
        .forEach(earlier -> attachments.add(Item.of(earlier.summary(), Item.Role.HISTORY)));
    if (enrichment != null) {
      attachments.add(Item.ofArxiv(first.id(), enrichment.bytes()));
    }
    InventoryEntry.Subject subject = InventoryEntry.Subject.of(first);
    InventoryEntry entry = new InventoryEntry(Item.of(first), attachments, subject);
    return bundles.isEmpty() || records.isEmpty()
        ? List.of(entry)
        : List.of(entry, new InventoryEntry(Item.of(records.get(0).summary()), List.of(), subject));
  }

  List<Item> items() {
    return isEmpty()
        ? List.of()
        : entries().stream().flatMap(entry -> entry.items().stream()).toList();
  }

  /** The file of one of its {@link #items} that is a document. */
  InputFile.Accepted fileOf(Item item) {
    return documents(item.role().isBundle() ? Kind.BUNDLE : Kind.RECORD).stream()
        .filter(file -> file.summary().sha256().equals(item.sha256()))
        .findFirst()
        .orElseThrow();
  }

  /** What became of each file, in the order of the files. */
  Map<Path, Verdict> verdicts() {
    Map<Sha256, InputFile.Accepted> firsts = new HashMap<>();
    Stream.concat(bundles.stream(), records.stream())
        .forEach(file -> firsts.putIfAbsent(file.summary().sha256(), file));
    Set<Path> earlier = history.earlier().stream().map(InputFile::path).collect(Collectors.toSet());

    Map<Path, Verdict> verdicts = new LinkedHashMap<>();
    for (InputFile file : files) {
      verdicts.put(
          file.path(),
          isEmpty() || file instanceof InputFile.Rejected
              ? Verdict.alone(file, scope)
              : !isWanted
                  ? Verdict.alone(main(), scope)
                  : file instanceof InputFile.Accepted document
                      ? verdictOn(
                          document,
                          requireNonNull(firsts.get(document.summary().sha256())),
                          earlier.contains(file.path()))
                      : verdictOnArxivFile(file.path()));
    }
    return verdicts;
  }

  Problem mismatch() {
    return new Problem(
        Code.ARXIV_MISMATCH,
        "its abstract does not have the digest that " + main().summary().number() + " signs");
  }

  private Verdict verdictOn(InputFile.Accepted file, InputFile twin, boolean isEarlier) {
    Path winner = documents(file.summary().kind()).get(0).path();
    if (!twin.path().equals(file.path())) {
      return Verdict.of(
          FileResult.Status.SUPERSEDED,
          Code.DUPLICATE,
          "the same document as " + Paths.shown(twin.path()));
    }
    if (winner.equals(file.path())) {
      return new Verdict(
          FileResult.Status.VERIFIED,
          (winner.equals(main().path()) ? summary() : file.summary()).warnings());
    }
    return isEarlier
        ? Verdict.of(
            FileResult.Status.SUPERSEDED,
            Code.EARLIER_BUNDLE,
            "it is published as an earlier bundle, for evidence that "
                + Paths.shown(winner)
                + " lacks")
        : supersededBy(winner);
  }

  private Verdict verdictOnArxivFile(Path file) {
    if (!confirmed.contains(file)) {
      return new Verdict(FileResult.Status.REJECTED, List.of(mismatch()));
    }
    Path winner = requireNonNull(arxiv).path();
    return winner.equals(file) ? Verdict.FINE : supersededBy(winner);
  }

  private static Verdict supersededBy(Path winner) {
    return Verdict.of(
        FileResult.Status.SUPERSEDED, Code.SUPERSEDED, Paths.shown(winner) + " takes precedence");
  }

  /**
   * An arXiv file with the authors' order beats one without. Then the digest decides, so that
   * renaming a file cannot change the site.
   */
  private void consider(InputFile.Arxiv file, ArxivFile content) {
    Comparator<Enrichment> better =
        Comparator.comparing((Enrichment one) -> !one.authors().isEmpty())
            .thenComparing(one -> Sha256.of(one.bytes()));
    content
        .confirmedBy(main().summary(), main().contents())
        .ifPresent(
            found -> {
              confirmed.add(file.path());
              if (enrichment == null || better.compare(found, enrichment) > 0) {
                enrichment = found;
                arxiv = file;
              }
            });
  }
}
