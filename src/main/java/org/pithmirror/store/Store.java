package org.pithmirror.store;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.RetiredKey;
import org.pithmirror.config.Scope;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Index;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.io.Release;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;

/**
 * The input folder and the journal as the index knows them, for one run. The files are the only
 * truth.
 */
public final class Store implements AutoCloseable {
  private final Config config;
  private final Index index;
  private final InputFiles files;
  private final Holdings holdings;
  private final Scope scope;
  private final Holding.Reader reader = new Reopener();
  private final boolean isNew;
  private @Nullable Journal journal;
  private volatile @Nullable Trust trust;

  /** How a scan tells that a file is as it was. */
  public enum Depth {
    /** By its size, times and inode. */
    STAMPS,
    /** By its digest, which also finds a byte that has rotted. */
    EVERY_BYTE
  }

  private Store(Config config, Index index, Path root, Scope scope) {
    this.config = config;
    this.index = index;
    this.scope = scope;
    this.files = new InputFiles(index, root);
    this.holdings = new Holdings(index);
    this.isNew = files.size() == 0;
    index.define("CREATE TABLE IF NOT EXISTS unsettled (id TEXT PRIMARY KEY) WITHOUT ROWID");
  }

  /** With the index in the cache. */
  public static Store open(Config config, Consumer<String> warn) {
    Path cache = config.folders().cacheOutsideOutput();
    if (cache == null) {
      return temporary(config);
    }
    long version = Release.fingerprint();
    for (SigningKey key : config.trustedKeys()) {
      version = Fingerprint.mix(version, key.base64());
    }
    for (RetiredKey key : config.retiredKeys()) {
      version = Fingerprint.mix(version, key.key().base64() + key.after());
    }
    return new Store(
        config,
        Index.open(cache.resolve(cacheName("index", config)), version, warn),
        config.folders().input(),
        config.scope());
  }

  /** Remembers nothing, and writes nothing that lasts. */
  public static Store temporary(Config config) {
    return new Store(config, Index.temporary(), config.folders().input(), config.scope());
  }

  /** For files anywhere, to which {@code exclude} and {@code select} do not apply. */
  public static Store forAnyFiles(Config config) {
    return new Store(config, Index.temporary(), Path.of(""), Scope.EVERYTHING);
  }

  /** A name in the cache that belongs to the configured input folder. */
  public static String cacheName(String purpose, Config config) {
    return purpose
        + "-"
        + Long.toHexString(Fingerprint.of(Paths.real(config.folders().input()).toString()));
  }

  public Config config() {
    return config;
  }

  public Index index() {
    return index;
  }

  public InputFiles files() {
    return files;
  }

  public Holdings holdings() {
    return holdings;
  }

  public synchronized Journal journal() {
    if (journal == null) {
      journal = new Journal(new JournalFolder(config.folders().journal()), index);
    }
    return journal;
  }

  /** Goes on with another copy of the journal. */
  public synchronized void useJournal(JournalFolder folder) {
    journal = new Journal(folder, index);
  }

  public Trust trust() {
    Trust ready = trust;
    if (ready == null) {
      ready = new Trust(config, index, this::journal);
      trust = ready;
    }
    return ready;
  }

  public int scan(Listing listing, Depth depth, Progress progress) {
    return scan(listing, depth, progress, holding -> {});
  }

  /**
   * Brings the index up to date, and returns how many files had to be verified.
   *
   * @param alone given the new documents that are so far their IDs' only files, while they are at
   *     hand
   */
  public int scan(Listing listing, Depth depth, Progress progress, Consumer<List<Holding>> alone) {
    trust();
    if (index.remember("selection", scope.fingerprint())) {
      for (Summary paper : holdings.everything()) {
        // The reason for leaving one out may have changed too.
        if (scope.objection(paper).isPresent() || holdings.find(paper.id()).isEmpty()) {
          unsettle(paper.id());
        }
      }
    }
    int verified = new Scan(this, listing, depth, progress, alone).run();
    settle();
    return verified;
  }

  /**
   * A new index cannot know which files held a document. So when a document has gone, this takes
   * each file without one that was written since it was published for its failed download.
   */
  public void suspectFilesWrittenAfter(Instant published) {
    List<InputFile> suspects = new ArrayList<>();
    for (InputFile file : isNew ? files.skipped() : List.<InputFile>of()) {
      if (file instanceof InputFile.Skipped skipped
          && (skipped.reason().code() == Code.NOT_A_DOCUMENT
              || skipped.reason().code() == Code.PROSE)
          && file.path().toFile().lastModified() >= published.toEpochMilli()) {
        suspects.add(file);
      }
    }
    suspects.forEach(file -> note(Triage.failedDownload(file.path(), null), null, false));
  }

  /** Lets the published copies of an ID compete with the input until the next scan. */
  public void keep(PithId id, Path site) {
    List<Item> held = holdings.items(id);
    for (PublishedCopies.Copy copy : PublishedCopies.of(id, site, held, trust())) {
      note(
          copy.outcome() instanceof Verified document
              ? new InputFile.Accepted(copy.path(), document.summary())
              : new InputFile.Arxiv(copy.path(), id),
          null,
          true);
    }
  }

  /** Chooses again for each ID whose files have changed. */
  public void settle() {
    Parallel.forEach(
        index.stream("SELECT id FROM unsettled", row -> new PithId(row.text(1))), this::settle);
    index.commit();
  }

  /**
   * Whether the journal's last entry describes other holdings than these. False where there is no
   * journal.
   */
  public boolean journalIsBehind() {
    return journal()
        .latest()
        .filter(
            link ->
                link.continues()
                    || !link.inventory().equals(Sha256.of(holdings.inventory().index())))
        .isPresent();
  }

  /** Whether the operator has noted that the registry no longer serves it. */
  public boolean isWithdrawn(Summary paper) {
    for (Identifier withdrawn : config.withdrawn()) {
      if (withdrawn.matches(paper.id(), paper.source())) {
        return true;
      }
    }
    return false;
  }

  /** Why the operator does not want what an inventory lists, by the inventory's word. */
  public Optional<Problem> objection(InventoryEntry entry) {
    InventoryEntry.Subject subject = entry.subject();
    return subject != null
        ? scope.objection(entry.id(), subject.source(), subject.categories(), subject.year())
        : Optional.of(new Problem(Code.EXCLUDED, "listed under exclude"))
            .filter(problem -> scope.excludes(new Identifier.Pith(entry.id().text())));
  }

  /** Empty of documents if the ID is not held. */
  public Holding holding(PithId id) {
    return new Holding(files.of(id), null, reader, scope);
  }

  @Override
  public void close() {
    index.close();
  }

  Scope scope() {
    return scope;
  }

  int note(InputFile file, @Nullable Long stamp, boolean kept) {
    unsettle(file.id());
    return files.put(file, stamp, kept, Verdict.alone(file, scope));
  }

  void forget(InputFile file) {
    files.remove(file.path());
    unsettle(file.id());
  }

  Optional<Holding> settleIfAlone(InputFile file, Verified document) {
    PithId id = document.summary().id();
    if (!files.isOnlyFileOf(id)) {
      unsettle(id);
      return Optional.empty();
    }
    Holding holding = new Holding(List.of(file), document, reader, scope);
    holdings.put(id, holding);
    return Optional.of(holding);
  }

  Holding settle(PithId id) {
    Holding holding = holding(id);
    holding.forEachVerdict(files::judge);
    holdings.put(id, holding);
    index.update("DELETE FROM unsettled WHERE id = ?", id.text());
    return holding;
  }

  private void unsettle(@Nullable PithId id) {
    if (id != null) {
      index.update("INSERT OR IGNORE INTO unsettled VALUES (?)", id.text());
    }
  }

  private final class Reopener implements Holding.Reader {
    @Override
    public Verified open(InputFile.Accepted file) {
      if (read(file) instanceof Verified document
          && document.summary().sha256().equals(file.summary().sha256())) {
        return document;
      }
      throw new ChangedFileException(file.path());
    }

    @Override
    public ArxivFile open(InputFile.Arxiv file) {
      if (read(file) instanceof Outcome.Arxiv arxiv && arxiv.file().id().equals(file.id())) {
        return arxiv.file();
      }
      throw new ChangedFileException(file.path());
    }

    private Outcome read(InputFile file) {
      return trust().check(Paths.readRegular(file.path(), Verifier.MAX_BYTES).orElse(new byte[0]));
    }
  }
}
