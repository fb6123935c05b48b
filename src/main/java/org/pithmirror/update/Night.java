package org.pithmirror.update;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.Source;
import org.pithmirror.source.Sources;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/** The steps of {@code update}, between its scan and its checkpoint. */
public final class Night {
  /** Fifty minutes at arXiv's rate. A backlog must not hold up the checkpoint for days. */
  private static final int ARXIV_REQUESTS = 1000;

  private static final int UNLISTED_NAMED = 5;

  private final Fetcher fetcher;
  private final Instant now;
  private final Store store;
  private final Sources sources;
  private final Consumer<String> tell;
  private final Consumer<String> warn;
  private final MergedResults results;

  /** It tells of what needs no person, and warns of what does. */
  public Night(Fetcher fetcher, Instant now, Consumer<String> tell, Consumer<String> warn) {
    this.fetcher = fetcher;
    this.now = now;
    this.store = fetcher.store();
    this.sources = fetcher.sources();
    this.tell = tell;
    this.warn = warn;
    this.results = new MergedResults(store.index());
  }

  /** Returns one result for each paper. */
  public MergedResults run(RequestList list) {
    Errands errands = new Errands(fetcher, results::add);
    repairFromOwnCopies();
    errands.refreshAll();
    errands.fetch(list, true);
    visitPeers();
    enrich();
    nameWhatIsNotListed(list);
    return results;
  }

  /** False if sources of documents were asked, and none gave a usable answer. */
  public boolean reachedSource() {
    return sources.inOrder().stream().anyMatch(Source::hasAnswered)
        || sources.inOrder().stream().noneMatch(Source::hasProblem);
  }

  /** Whether the registry answered every request, if only to say that it lacks a paper. */
  public boolean checkedAll() {
    return reachedSource()
        && sources.first().orElseThrow().problems().stream()
            .noneMatch(problem -> problem.code() == Code.SOURCE_FAILED);
  }

  /** Our own copy comes first, as it is the one that was lost. */
  private void repairFromOwnCopies() {
    boolean isWhole = true;
    for (PithId id : store.damagedIds()) {
      keep(fetcher.intake().salvage(id.text(), id));
      isWhole &= !store.isDamaged(id);
    }
    if (!isWhole) {
      sources
          .deployed()
          .flatMap(site -> RemoteInventory.readOrNote(site, store))
          .ifPresent(site -> take(site, store::isDamaged));
    }
  }

  /** Takes what each peer has of the papers held. It adopts no others: that is for {@code sync}. */
  private void visitPeers() {
    new PeerWatch(store, sources, now, tell, warn)
        .visitAll(
            0,
            part -> {
              take(part, id -> store.isDamaged(id) || store.holdings().find(id).isPresent());
              return !part.source().hasProblem();
            });
  }

  /** A mirror's failure to give more is the mirror's problem, not the paper's. */
  private void take(RemoteInventory inventory, Predicate<PithId> isWanted) {
    Source mirror = inventory.source();
    fetcher.run(
        "Comparing",
        inventory.size(),
        Parallel.flat(
            inventory.entries(),
            entry -> {
              store
                  .objection(entry)
                  .filter(reason -> mirror.role() == Source.Role.OWN_SITE)
                  .ifPresent(reason -> store.losses().excuse(entry.id(), reason));
              return isWanted.test(entry.id())
                  ? Stream.of(new Want.Listed(mirror, entry))
                  : Stream.empty();
            }),
        result -> {
          result.notes().stream()
              .filter(note -> note.tone().isFailure())
              .forEach(note -> mirror.noteFailure(result.subject(), note.problem().message()));
          keep(result);
        });
  }

  private void keep(Result result) {
    List<Result.Note> news =
        result.notes().stream().filter(note -> !note.tone().isFailure()).toList();
    if (result.changedSomething() || (result.status() == Result.Status.FAILED && !news.isEmpty())) {
      results.add(
          new Result(
              result.number(),
              result.number(),
              result.changedSomething() ? result.status() : Result.Status.UPDATED,
              news));
    }
  }

  /** The paper is whole without arXiv, so a failure is the source's and a mismatch is a remark. */
  private void enrich() {
    if (!store.config().enrich() || !store.config().mayAskArxivUnbidden()) {
      return;
    }
    long left =
        new Errands(
                fetcher,
                result ->
                    results.add(
                        result.status() != Result.Status.FAILED
                            ? result
                            : new Result(
                                result.subject(),
                                result.number(),
                                Result.Status.UNCHANGED,
                                result.notes().stream()
                                    .map(Result.Note::problem)
                                    .filter(problem -> problem.code() != Code.TRANSFER_FAILED)
                                    .map(problem -> new Result.Note(Result.Tone.REMARK, problem))
                                    .toList())))
            .askArxiv(new Harvest(fetcher), ARXIV_REQUESTS);
    if (left > 0) {
      tell.accept(
          "arXiv has yet to be asked about "
              + Amounts.count(left, "paper")
              + ". The next run goes on; `enrich` with arXiv's snapshot is faster.");
    }
  }

  /** Correcting the list drops nothing, so the operator must hear of what stays. */
  private void nameWhatIsNotListed(RequestList list) {
    List<String> first = new ArrayList<>();
    long count = 0;
    for (Summary paper : list.identifiers() == 0 ? List.<Summary>of() : store.holdings().all()) {
      if (!list.names(paper) && ++count <= UNLISTED_NAMED) {
        first.add(paper.source().label());
      }
    }
    if (count > 0) {
      tell.accept(
          "The mirror keeps "
              + Amounts.count(count, "record")
              + " that "
              + Paths.shown(store.config().folders().papers())
              + " does not list: "
              + String.join(", ", first)
              + (count > UNLISTED_NAMED ? " and more" : "")
              + ". To drop one, list it under `exclude`, or delete its files and run `update"
              + " --allow-removal`.");
    }
  }
}
