package org.pithmirror.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Scope;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;

/**
 * All the files of one ID, and the choice among them. A file is opened, and so verified, only when
 * its content is needed.
 */
public final class Holding {

  private final List<InputFile> files;
  private final Reader reader;
  private final Scope scope;
  private final InputFile.@Nullable Accepted bundle;
  private final InputFile.@Nullable Accepted record;
  private final History history;
  private final Map<Path, Optional<Enrichment>> confirmations = new HashMap<>();
  private InputFile.@Nullable Arxiv arxiv;
  private @Nullable Enrichment enrichment;
  private @Nullable Verified main;

  /** Reads a file again, and fails unless it is still what it was. */
  interface Reader {
    Verified open(InputFile.Accepted file);

    ArxivFile open(InputFile.Arxiv file);
  }

  /**
   * Between equal files the first wins.
   *
   * @param atHand one of the documents, if it has just been verified
   */
  Holding(List<InputFile> files, @Nullable Verified atHand, Reader reader, Scope scope) {
    this.files = files;
    this.reader = reader;
    this.scope = scope;
    List<InputFile.Accepted> bundles = documents(Kind.BUNDLE);
    List<InputFile.Accepted> records = documents(Kind.RECORD);
    this.bundle = bundles.isEmpty() ? null : bundles.get(0);
    this.record = records.isEmpty() ? null : records.get(0);
    this.main = atHand != null && atHand.summary().equals(mainFile().summary()) ? atHand : null;
    this.history =
        bundles.size() < 2
            ? History.NONE
            : History.of(
                bundles.stream().map(InputFile.Accepted::summary).toList(),
                summary -> (VerifiedBundle) open(summary));
    for (InputFile file : files) {
      if (file instanceof InputFile.Arxiv candidate && !isEmpty()) {
        consider(candidate);
      }
    }
  }

  /** Whether no file is a document. */
  public boolean isEmpty() {
    return bundle == null && record == null;
  }

  /** The document that makes the page. */
  public Verified main() {
    if (main == null) {
      main = reader.open(mainFile());
    }
    return main;
  }

  public @Nullable Enrichment enrichment() {
    return enrichment;
  }

  public List<Event> dropped() {
    return history.dropped();
  }

  /** The published form of one of its {@link #items}, verified. */
  public byte[] bytes(Item item) {
    return item.role() == Item.Role.ARXIV
        ? requireNonNull(enrichment).bytes()
        : open(item.sha256()).bytes();
  }

  /**
   * What lists show: the main document, with the authors in arXiv's order and any alarm among its
   * warnings.
   */
  public Summary summary() {
    Summary signed = mainFile().summary();
    Summary enriched = enrichment == null ? signed : signed.with(enrichment);
    return history.dropped().isEmpty()
        ? enriched
        : enriched.withAlarm(History.alarm(history.dropped()));
  }

  /** The bundle's entry and then the record's. The first has the attachments. */
  public List<InventoryEntry> entries() {
    Summary first = mainFile().summary();
    List<Item> attachments = new ArrayList<>();
    history.earlier().forEach(earlier -> attachments.add(Item.of(earlier, Item.Role.HISTORY)));
    if (enrichment != null) {
      attachments.add(Item.ofArxiv(first.id(), enrichment.bytes()));
    }
    InventoryEntry.Subject subject = InventoryEntry.Subject.of(first);
    InventoryEntry entry = new InventoryEntry(Item.of(first), attachments, subject);
    return bundle == null || record == null
        ? List.of(entry)
        : List.of(entry, new InventoryEntry(Item.of(record.summary()), List.of(), subject));
  }

  public List<Item> items() {
    List<Item> items = new ArrayList<>();
    entries().forEach(entry -> items.addAll(entry.items()));
    return items;
  }

  boolean isWanted() {
    return scope.objection(mainFile().summary()).isEmpty();
  }

  InputFile.@Nullable Accepted current(Kind kind) {
    return kind == Kind.BUNDLE ? bundle : record;
  }

  InputFile.@Nullable Arxiv arxivFile() {
    return arxiv;
  }

  List<Summary> earlier() {
    return history.earlier();
  }

  /** In order of precedence. */
  List<InputFile.Accepted> documents(Kind kind) {
    List<InputFile.Accepted> documents = new ArrayList<>();
    for (InputFile file : files) {
      if (file instanceof InputFile.Accepted accepted && accepted.summary().kind() == kind) {
        documents.add(accepted);
      }
    }
    documents.sort((a, b) -> Summary.PRECEDENCE.compare(b.summary(), a.summary()));
    return documents;
  }

  Verified open(Summary summary) {
    return open(summary.sha256());
  }

  void forEachVerdict(BiConsumer<Path, Verdict> action) {
    files.forEach(file -> action.accept(file.path(), verdictOn(file)));
  }

  private Verdict verdictOn(InputFile file) {
    if (isEmpty() || file instanceof InputFile.Rejected) {
      return Verdict.alone(file, scope);
    }
    if (!isWanted()) {
      return Verdict.alone(mainFile(), scope);
    }
    if (!(file instanceof InputFile.Accepted accepted)) {
      return file.equals(arxiv)
          ? Verdict.FINE
          : requireNonNull(confirmations.get(file.path())).isPresent()
              ? Verdict.of(
                  FileResult.Status.SUPERSEDED,
                  Code.SUPERSEDED,
                  Paths.shown(requireNonNull(arxiv).path()) + " takes precedence")
              : Verdict.of(
                  FileResult.Status.REJECTED,
                  Code.ARXIV_MISMATCH,
                  "its abstract does not have the digest that "
                      + mainFile().summary().number()
                      + " signs");
    }
    Summary summary = accepted.summary();
    InputFile.Accepted twin = fileWith(summary.sha256());
    InputFile.Accepted winner = requireNonNull(current(summary.kind()));
    if (!twin.equals(accepted)) {
      return Verdict.of(
          FileResult.Status.SUPERSEDED,
          Code.DUPLICATE,
          "the same document as " + Paths.shown(twin.path()));
    }
    if (winner.equals(accepted)) {
      return new Verdict(
          FileResult.Status.VERIFIED,
          accepted.equals(bundle) ? summary().warnings() : summary.warnings());
    }
    return history.earlier().contains(summary)
        ? Verdict.of(
            FileResult.Status.SUPERSEDED,
            Code.EARLIER_BUNDLE,
            "it is published as an earlier bundle, for an event that "
                + Paths.shown(winner.path())
                + " lacks")
        : Verdict.of(
            FileResult.Status.SUPERSEDED,
            Code.SUPERSEDED,
            Paths.shown(winner.path()) + " takes precedence");
  }

  /**
   * A file that has the authors' order beats one without; then the digest decides, so that names do
   * not.
   */
  private void consider(InputFile.Arxiv file) {
    Optional<Enrichment> confirmed = reader.open(file).confirmedBy(main());
    confirmations.put(file.path(), confirmed);
    Comparator<Enrichment> better =
        Comparator.comparing((Enrichment one) -> !one.authors().isEmpty())
            .thenComparing(one -> Sha256.of(one.bytes()));
    if (confirmed.isPresent()
        && (enrichment == null || better.compare(confirmed.get(), enrichment) > 0)) {
      enrichment = confirmed.get();
      arxiv = file;
    }
  }

  private Verified open(Sha256 sha256) {
    return sha256.equals(mainFile().summary().sha256()) ? main() : reader.open(fileWith(sha256));
  }

  private InputFile.Accepted fileWith(Sha256 sha256) {
    for (Kind kind : Kind.values()) {
      for (InputFile.Accepted file : documents(kind)) {
        if (file.summary().sha256().equals(sha256)) {
          return file;
        }
      }
    }
    throw new NoSuchElementException(sha256.hex());
  }

  private InputFile.Accepted mainFile() {
    return bundle != null ? bundle : requireNonNull(record);
  }
}
