package org.pithmirror.update;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.Request;
import org.pithmirror.config.Config;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.source.Location;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.TransferException;
import org.pithmirror.source.Web;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Prospect;
import org.pithmirror.store.Result;

/** Downloads the bundles of named papers, or refreshes those that are held. */
public final class Fetch {
  /** The code of a computed number that no source knows. */
  public static final String NO_BUNDLE = "no_bundle";

  private static final Result.Note NOT_SERVED =
      Result.Note.remark(
          NO_BUNDLE, "no source has a bundle under the number computed from arXiv's metadata");

  /** For fewer papers than this, their bundles cost less than a mirror's inventory. */
  private static final int WORTH_AN_INVENTORY = 32;

  private final Config config;
  private final Intake intake;
  private final Holdings holdings;
  private final Sources sources;
  private final Resolver resolver;
  private final SourceLog log;
  private final Progress progress;
  private final boolean fromMirror;

  /** With no {@code from}, the source is the registry. */
  public Fetch(
      Intake intake,
      Web web,
      @Nullable Location from,
      @Nullable NumberFallback fallback,
      SourceLog log,
      Progress progress) {
    this.config = intake.store().config();
    this.intake = intake;
    this.holdings = intake.store().holdings();
    this.log = log;
    this.progress = progress;
    this.fromMirror = from != null;
    this.sources =
        new Sources(
            web,
            from == null ? new Location.Url(config.site().registry()) : from,
            config.site().peers());
    List<Mirror> mirrors = sources.mirrors();
    this.resolver =
        new Resolver(
            web,
            fromMirror ? null : config.site().registry(),
            fallback,
            fromMirror ? mirrors : mirrors.subList(1, mirrors.size()),
            log);
    log.asked(sources.first().location());
  }

  /**
   * Gets what is not held yet, so a second run resumes the first. Any version held answers for an
   * arXiv id without one.
   */
  public void missing(List<Request> requests, Consumer<Result> results) {
    each(
        distinct(requests),
        results,
        (label, wanted) -> {
          Optional<Result> held = heldVersion(label, wanted);
          return held.isPresent() ? held.get() : unlessHeld(label, wanted);
        });
  }

  /**
   * As {@link #missing}, but an arXiv id without a version is resolved each time, so that new
   * versions arrive.
   */
  void follow(List<Request> requests, Consumer<Result> results) {
    each(
        distinct(requests),
        results,
        (label, wanted) -> {
          Optional<Result> held = heldVersion(label, wanted);
          boolean isOpen = wanted instanceof Identifier.Arxiv arxiv && arxiv.version() == 0;
          return config.withdrawn().contains(wanted)
              ? held.orElse(Result.of(label, Result.Status.SKIPPED))
              : held.isPresent() && !isOpen ? held.get() : unlessHeld(label, wanted);
        });
  }

  /** Asks for each paper, held or not. */
  public void refresh(List<Request> requests, Consumer<Result> results) {
    List<Request> distinct = distinct(requests);
    refresh(
        distinct,
        distinct.size(),
        distinct.stream().map(Request::label).collect(Collectors.joining()),
        results);
  }

  /**
   * Asks for each paper that is held and wanted and not withdrawn, and for each whose only file is
   * damaged.
   */
  public void refreshAll(Consumer<Result> results) {
    List<Request> lost =
        intake.store().files().damagedIds().stream()
            .filter(id -> holdings.find(id).isEmpty())
            .map(id -> new Request(id.text(), new Identifier.Pith(id.text())))
            .toList();
    Iterable<PithId> ids = holdings.ids();
    Iterable<Request> held =
        () ->
            StreamSupport.stream(ids.spliterator(), false)
                .flatMap(id -> holdings.find(id).stream())
                .filter(paper -> !intake.store().isWithdrawn(paper))
                .map(paper -> new Request(paper.number(), new Identifier.Pith(paper.id().text())))
                .iterator();
    refresh(held, holdings.count(), "all", results);
    each(
        lost,
        results,
        (label, wanted) -> download(label, resolver.resolve(wanted).id(), wanted, false));
  }

  /** The job's name lets a run that was interrupted resume. */
  public Guesses guesses(String job) {
    return new Guesses(new RefreshLog(intake.store(), sources.first().location() + " " + job));
  }

  /** Fetches by computed IDs, many of which no source may know. Any thread may use it. */
  public final class Guesses {
    private final RefreshLog inVain;

    private Guesses(RefreshLog inVain) {
      this.inVain = inVain;
    }

    /** Makes no request for a bundle that is held, or for a paper listed as withdrawn. */
    public Result fetch(String label, PithId id, PaperRef source) {
      Identifier wanted = new Identifier.Pith(id.text());
      Optional<Result> held = heldBundle(label, id, wanted);
      if (held.isPresent()) {
        return held.get();
      }
      Result skipped = Result.of(label, Result.Status.SKIPPED);
      if (config.withdrawn().stream().anyMatch(paper -> paper.matches(id, source))) {
        return skipped.with(Result.Note.remark("withdrawn", "listed under withdrawn"));
      }
      if (inVain.wasDone(id)) {
        return skipped.with(NOT_SERVED);
      }
      Result result = download(label, id, wanted, true);
      if (result.notes().contains(NOT_SERVED)) {
        inVain.markDone(id);
      }
      return result;
    }

    /** The next run will ask again for what this one did not find. */
    public void finish() {
      inVain.finish();
    }
  }

  /**
   * A mirror's inventory spares asking for what has not changed, and brings earlier bundles and
   * abstracts too.
   */
  private void refresh(
      Iterable<Request> requests, int count, String job, Consumer<Result> results) {
    RemoteInventory inventory =
        fromMirror && count > 0 && count >= Math.min(WORTH_AN_INVENTORY, holdings.count())
            ? inventoryOf(sources.first())
            : null;
    RefreshLog done = new RefreshLog(intake.store(), sources.first().location() + job);
    each(
        requests,
        count,
        results,
        (label, wanted) ->
            byLead(
                wanted,
                lead -> {
                  PithId id = lead.id();
                  Optional<Result> held = heldBundle(label, id, wanted);
                  if (held.isPresent() && done.wasDone(id)) {
                    return held.get();
                  }
                  InventoryEntry listed =
                      inventory == null
                          ? null
                          : inventory.entries(id).stream()
                              .filter(entry -> entry.document().role() == Item.Role.BUNDLE)
                              .findFirst()
                              .orElse(null);
                  Result transfer =
                      held.isPresent()
                              && listed != null
                              && intake.prospects().of(listed.document()) == Prospect.HELD
                          ? held.get()
                          : download(label, id, wanted, lead.isComputed());
                  if (listed != null && transfer.status() != Result.Status.SKIPPED) {
                    transfer =
                        new Copier(sources.first(), intake, false)
                            .copy(listed.attachments(), transfer);
                  }
                  // One that only a peer answered for is asked again, so that a resumed run still
                  // reports
                  // the source.
                  if (!log.hasProblem(sources.first().location())) {
                    done.markDone(id);
                  }
                  return transfer;
                }));
    done.finish();
  }

  private interface Job {
    Result run(String label, Identifier wanted) throws TransferException;
  }

  private void each(List<Request> requests, Consumer<Result> results, Job job) {
    each(requests, requests.size(), results, job);
  }

  private void each(Iterable<Request> requests, int count, Consumer<Result> results, Job job) {
    try (Progress.Task task = progress.start("Fetching", count)) {
      Parallel.map(
          requests,
          config.network().connections(),
          request -> {
            Result result = attempt(request, job);
            task.step();
            return result;
          },
          results);
    }
  }

  private Result attempt(Request request, Job job) {
    Identifier wanted = request.identifier();
    if (wanted == null) {
      return Result.failed(
          request.label(), "this is not a Pith Number, a resolver URL or an arXiv id");
    }
    try {
      return config.scope().excludes(wanted)
          ? excluded(request.label())
          : job.run(request.label(), wanted);
    } catch (TransferException e) {
      return Result.failed(request.label(), e.reason());
    }
  }

  private Result unlessHeld(String label, Identifier wanted) throws TransferException {
    return byLead(
        wanted,
        lead ->
            heldBundle(label, lead.id(), wanted)
                .orElseGet(() -> download(label, lead.id(), wanted, lead.isComputed())));
  }

  /**
   * The registry may not have signed arXiv's latest version yet. A version that a peer has, or that
   * is held, then answers for the paper.
   */
  private Result byLead(Identifier wanted, Function<Resolver.Lead, Result> job)
      throws TransferException {
    Result result = job.apply(resolver.resolve(wanted));
    if (!result.notes().contains(NOT_SERVED)) {
      return result;
    }
    return resolver
        .askMirrors(wanted)
        .map(id -> job.apply(new Resolver.Lead(id, false)))
        .or(
            () ->
                latestHeld(wanted)
                    .map(id -> job.apply(new Resolver.Lead(id, false)).with(NOT_SERVED)))
        .orElseThrow(
            () ->
                new TransferException(
                    "the registry's resolve address failed, and " + NOT_SERVED.message()));
  }

  private Optional<PithId> latestHeld(Identifier wanted) {
    return wanted instanceof Identifier.Arxiv arxiv
        ? holdings.versionsOf(arxiv.paper()).stream()
            .filter(version -> arxiv.version() == 0 || arxiv.version() == version.number())
            .map(Holdings.Version::id)
            .reduce((earlier, later) -> later)
        : Optional.empty();
  }

  private Optional<Result> heldVersion(String label, Identifier wanted) {
    List<PithId> ids =
        wanted instanceof Identifier.Arxiv arxiv
            ? holdings.versionsOf(arxiv.paper()).stream().map(Holdings.Version::id).toList()
            : List.of();
    return ids.stream().anyMatch(intake::isDamaged)
        ? Optional.empty()
        : ids.stream()
            .flatMap(id -> heldBundle(label, id, wanted).stream())
            .reduce((earlier, later) -> later);
  }

  private Optional<Result> heldBundle(String label, PithId id, Identifier wanted) {
    return holdings
        .findAny(id)
        .filter(
            paper ->
                paper.kind() == Kind.BUNDLE
                    && wanted.matches(id, paper.source())
                    && !intake.isDamaged(id))
        .map(paper -> Result.of(label, Result.Status.UNCHANGED).about(paper.number()));
  }

  private Result download(String label, PithId id, Identifier wanted, boolean isComputed) {
    if (config.scope().excludes(new Identifier.Pith(id.text()))) {
      return excluded(label);
    }
    Result salvaged = intake.salvage(label, id);
    Hunt hunt = new Hunt(label, wanted, id, intake, sources, log);
    try {
      return salvaged.and(hunt.run());
    } catch (TransferException e) {
      if (isComputed
          && hunt.onlyNotFound()
          && holdings.findAny(id).isEmpty()
          && !intake.isDamaged(id)) {
        return salvaged.with(NOT_SERVED);
      }
      return salvaged.and(
          Result.failed(label, e.reason())
              .about(holdings.findAny(id).map(Summary::number).orElse("")));
    }
  }

  /** Without one, each bundle is asked for, and each failure is reported there. */
  private @Nullable RemoteInventory inventoryOf(Mirror mirror) {
    try {
      return RemoteInventory.read(
          mirror,
          intake.store().index(),
          RemoteInventory.Shards.REMEMBERED,
          config.network().connections());
    } catch (TransferException noInventory) {
      return null;
    }
  }

  private static List<Request> distinct(List<Request> requests) {
    Set<Identifier> seen = new HashSet<>();
    return requests.stream()
        .filter(request -> request.identifier() == null || seen.add(request.identifier()))
        .toList();
  }

  private static Result excluded(String label) {
    return Result.skipped(label, new Problem(Code.EXCLUDED, "listed under exclude"));
  }
}
