package org.pithmirror.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.format.Item;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.FolderLock;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;

/**
 * The one way into the input folder. It takes only what has been verified, keeps what adds to the
 * holdings, and writes durably. Any thread may offer.
 */
public final class Intake implements AutoCloseable {
  static final String LOCK = ".pith-mirror.lock";

  /** More than any clock is wrong by. */
  private static final Duration FUTURE = Duration.ofDays(2);

  private final Store store;
  private final InputWriter writer;
  private final Prospects prospects;
  private final @Nullable FolderLock lock;
  private final Object[] stripes = Stream.generate(Object::new).limit(64).toArray();

  private Intake(Store store, @Nullable FolderLock lock) {
    this.store = store;
    this.writer = new InputWriter(store);
    this.lock = lock;
    this.prospects = new Prospects(store);
  }

  /** Locks the folder, and learns what it holds. */
  public static Intake open(Config config, Progress progress, Consumer<String> warn) {
    return open(config, Store.Depth.STAMPS, progress, warn, store -> {});
  }

  /** The step runs under the lock, before the folder is read. */
  public static Intake open(
      Config config,
      Store.Depth depth,
      Progress progress,
      Consumer<String> warn,
      Consumer<Store> firstStep) {
    Path folder = config.folders().input();
    if (Paths.real(config.folders().quarantine()).startsWith(Paths.real(folder))) {
      throw new CannotRunException(
          Paths.shown(config.folders().quarantine())
              + " lies inside the input, where its files would be read again. Name another folder"
              + " with `quarantine`.");
    }
    FolderLock lock = lock(folder);
    Store store = null;
    try {
      store = Store.open(config, warn);
      firstStep.accept(store);
      store.scan(Listing.ofInput(folder), depth, progress);
      Intake intake = new Intake(store, lock);
      intake.writer.clearLeftovers();
      return intake;
    } catch (RuntimeException | Error e) {
      if (store != null) {
        store.close();
      }
      lock.deleteAndClose();
      throw e;
    }
  }

  /** For a dry run, which may only ask for prospects. Nothing is created or cleared away. */
  public static Intake inspect(Config config, Progress progress) {
    Store store = Store.temporary(config);
    if (Files.exists(config.folders().input())) {
      store.scan(Listing.ofInput(config.folders().input()), Store.Depth.STAMPS, progress);
    }
    return new Intake(store, null);
  }

  public static boolean isInTheFuture(Instant date) {
    return date.isAfter(Instant.now().plus(FUTURE));
  }

  public Store store() {
    return store;
  }

  public boolean isDamaged(PithId id) {
    return store.files().isDamaged(id);
  }

  /** The latest bundle of an ID that has one. */
  public VerifiedBundle bundleOf(PithId id) {
    synchronized (stripeOf(id)) {
      return (VerifiedBundle) store.holding(id).main();
    }
  }

  public Prospects prospects() {
    return prospects;
  }

  /**
   * Whatever {@link Trust#check} gave. An excluded document is never kept; {@code select} is the
   * caller's to apply.
   */
  public Result offer(String subject, Outcome outcome) {
    if (outcome instanceof Outcome.Rejected rejected) {
      return Result.rejected(subject, rejected.problem()).about(rejected.claimedNumber());
    }
    if (outcome instanceof Outcome.Skipped skipped) {
      return Result.skipped(subject, skipped.reason());
    }
    PithId id =
        outcome instanceof Verified document
            ? document.summary().id()
            : ((Outcome.Arxiv) outcome).file().id();
    synchronized (stripeOf(id)) {
      // The published copy goes first: the damaged file may have had an event that the source has
      // dropped.
      return salvage(subject, id).and(take(subject, id, outcome));
    }
  }

  /** Repairs an ID's damaged files from the built site, as far as that has good copies. */
  public Result salvage(String subject, PithId id) {
    synchronized (stripeOf(id)) {
      Result result = Result.of(subject, Result.Status.SKIPPED);
      if (isDamaged(id)) {
        for (PublishedCopies.Copy copy :
            PublishedCopies.of(id, store.config().folders().output(), List.of(), store.trust())) {
          Result taken = take(subject, id, copy.outcome());
          result = taken.changedSomething() ? result.and(taken) : result;
        }
      }
      return result;
    }
  }

  @Override
  public void close() {
    try (store) {
      if (lock != null) {
        writer.sync();
        store.index().commit();
      }
    } finally {
      if (lock != null) {
        lock.deleteAndClose();
      }
    }
  }

  private Result take(String subject, PithId id, Outcome outcome) {
    Holding held = store.holding(id);
    Summary paper =
        outcome instanceof Verified document
            ? document.summary()
            : held.isEmpty() ? null : held.summary();
    if (paper == null) {
      return Result.skipped(
          subject,
          new Problem(Code.ARXIV_FILE, "no bundle or record is held to confirm this arXiv file"));
    }
    Optional<Problem> exclusion =
        store.scope().objection(paper).filter(problem -> problem.code() == Code.EXCLUDED);
    if (exclusion.isPresent()) {
      return Result.skipped(subject, exclusion.get()).about(paper.number());
    }
    List<InputFile> damaged = store.files().damaged(id);
    Result result =
        (outcome instanceof Verified document
                ? takeDocument(subject, document, held)
                : takeArxiv(subject, ((Outcome.Arxiv) outcome).file(), held))
            .about(paper.number());
    Holding now = result.changedSomething() ? store.settle(id) : held;
    if (result.changedSomething()) {
      writer.dropObsoleteHistory(now);
    }
    List<Event> lost =
        now.dropped().stream()
            .filter(
                event -> held.dropped().stream().noneMatch(known -> known.id().equals(event.id())))
            .toList();
    if (!lost.isEmpty()) {
      result = result.with(Result.Note.of(Result.Note.Tone.ALARM, History.alarm(lost)));
    }
    if (result.changedSomething() && isInTheFuture(paper.builtAt())) {
      result =
          result.with(
              Result.Note.of(
                  Result.Note.Tone.ALARM,
                  new Problem(
                      Code.FUTURE_DATE,
                      "its bundle is dated "
                          + Timestamps.date(paper.builtAt())
                          + ", which is in the future. Bundles dated before that are kept only for"
                          + " new events")));
    }
    for (InputFile file : damaged) {
      if (writer.retire(file, now, paper.contentDigest())) {
        result =
            result.and(
                Result.of(subject, Result.Status.REPAIRED)
                    .with(
                        Result.Note.remark(
                            "quarantined",
                            "the damaged "
                                + Paths.shown(file.path())
                                + " is now in "
                                + Paths.shown(store.config().folders().quarantine()))));
      }
    }
    return result;
  }

  private Result takeDocument(String subject, Verified document, Holding held) {
    Summary offered = document.summary();
    InputFile.Accepted current = held.current(offered.kind());
    if (current == null) {
      writer.add(Item.of(offered), document);
      return Result.of(subject, Result.Status.ADDED);
    }
    List<InputFile.Accepted> documents = held.documents(offered.kind());
    InputFile.Accepted twin =
        offered.kind() == Kind.RECORD
            ? current
            : documents.stream()
                .filter(file -> file.summary().contentDigest().equals(offered.contentDigest()))
                .findFirst()
                .orElse(null);
    boolean leads =
        offered.kind() == Kind.BUNDLE && Summary.PRECEDENCE.compare(offered, current.summary()) > 0;
    if (leads && (!current.equals(twin) || FileNames.isHistory(current.path()))) {
      return supersede(subject, (VerifiedBundle) document, held, current);
    }
    if (twin != null && offered.improvesOn(twin.summary())) {
      writer.replace(twin, document);
      return changed(subject, "a better copy replaced yours");
    }
    if (twin == null && historyWith((VerifiedBundle) document, held).earlier().contains(offered)) {
      writer.add(Item.of(offered, Item.Role.HISTORY), document);
      return changed(subject, "an earlier bundle was kept, for an event that no later one has");
    }
    if (twin == null || twin.summary().canBeImproved()) {
      prospects.noteAddsNothing(offered, held.items());
    }
    Result unchanged = Result.of(subject, Result.Status.UNCHANGED);
    return current.equals(twin) ? unchanged : unchanged.with(Result.OLDER);
  }

  /**
   * A bundle that is still needed reaches the disk under its new name before its file is
   * overwritten.
   */
  private Result supersede(
      String subject, VerifiedBundle bundle, Holding held, InputFile.Accepted current) {
    VerifiedBundle before = (VerifiedBundle) held.main();
    if (FileNames.isHistory(current.path())) {
      writer.add(Item.of(bundle.summary()), bundle);
    } else {
      if (historyWith(bundle, held).earlier().contains(current.summary())) {
        writer.add(Item.of(current.summary(), Item.Role.HISTORY), before);
      }
      writer.replace(current, bundle);
    }
    Set<String> known = before.events().valid().stream().map(Event::id).collect(Collectors.toSet());
    List<Event> gained =
        bundle.events().valid().stream().filter(event -> !known.contains(event.id())).toList();
    return changed(
        subject,
        gained.isEmpty()
            ? "a later bundle, with no new event"
            : "a later bundle adds " + History.describe(gained));
  }

  private Result takeArxiv(String subject, ArxivFile file, Holding held) {
    Enrichment offered = file.confirmedBy(held.main()).orElse(null);
    if (offered == null) {
      return Result.rejected(
          subject,
          new Problem(
              Code.ARXIV_MISMATCH,
              "its abstract does not have the digest that " + held.summary().number() + " signs"));
    }
    Enrichment current = held.enrichment();
    if (current != null
        && (offered.authors().isEmpty() || offered.authors().equals(current.authors()))) {
      return Result.of(subject, Result.Status.UNCHANGED);
    }
    writer.putArxiv(file.id(), offered, held.arxivFile());
    return changed(
        subject,
        offered.authors().isEmpty()
            ? "the whole abstract was added"
            : "the whole abstract and arXiv's order of authors were added");
  }

  private static History historyWith(VerifiedBundle offered, Holding held) {
    List<Summary> bundles =
        Stream.concat(
                held.documents(Kind.BUNDLE).stream().map(InputFile.Accepted::summary),
                Stream.of(offered.summary()))
            .sorted(Summary.PRECEDENCE.reversed())
            .toList();
    return History.of(
        bundles,
        summary ->
            summary.equals(offered.summary()) ? offered : (VerifiedBundle) held.open(summary));
  }

  private static Result changed(String subject, String how) {
    return Result.of(subject, Result.Status.UPDATED).with(Result.Note.news(how));
  }

  private Object stripeOf(PithId id) {
    return stripes[Math.floorMod(id.hashCode(), stripes.length)];
  }

  /** The lock lies in the folder itself, so that it holds whatever cache each run has. */
  private static FolderLock lock(Path folder) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return FolderLock.acquire(folder.resolve(LOCK))
          .orElseThrow(
              () ->
                  new CannotRunException(
                      Paths.shown(folder)
                          + ": another fetch or sync is filling this folder. Wait for it to"
                          + " finish."));
    } catch (IOException e) {
      throw CannotRunException.io("write to", folder, e);
    }
  }
}
