package org.pithmirror.update;

import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.config.NetworkSettings;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Paths;
import org.pithmirror.source.Deadline;
import org.pithmirror.source.Source;
import org.pithmirror.source.Sources;
import org.pithmirror.store.Store;
import org.pithmirror.store.Withdrawals;

/**
 * The steps of {@code update}, between its scan and its checkpoint. They end by the sources' {@link
 * Deadline}.
 */
public final class Night {
  private final Store store;
  private final Config config;
  private final Sources sources;
  private final Consumer<String> tell;
  private final Consumer<String> warn;
  private final MergedResults results;
  private final Schedule schedule;
  private final Agenda agenda;
  private final RequestList list;
  private final Room room;
  private final Waiting waiting;
  private final Discovery discovery;
  private final ListedPapers listed;
  private final Copies copies;
  private final Refresh refresh;

  /** It tells of what needs no person, and warns of what does. */
  public Night(
      Fetcher fetcher,
      RequestList list,
      Instant now,
      Consumer<String> tell,
      Consumer<String> warn) {
    this.store = fetcher.store();
    this.config = store.config();
    this.sources = fetcher.sources();
    this.tell = tell;
    this.warn = warn;
    this.list = list;
    this.results = new MergedResults(store.index());
    this.schedule = new Schedule(store, now, tell);
    this.agenda = new Agenda(fetcher, schedule, results::add);
    this.room = new Room(store);
    this.waiting = new Waiting(schedule, store.scope(), list);
    this.discovery = new Discovery(agenda, list, waiting, room);
    Outside outside = Outside.of(schedule, store.scope());
    this.listed = new ListedPapers(agenda, list, discovery, waiting, room, outside);
    this.copies = new Copies(agenda, list, room, outside);
    this.refresh = new Refresh(agenda, results, listed::lookForALaterVersion);
  }

  public Ending run() {
    double registry = config.network().rate().orElse(NetworkSettings.REGISTRY_RATE);
    double arxiv = config.network().arxivRate(config.arxiv());
    Optional<Harvests> harvests =
        config.mayAskArxivUnbidden()
            ? Optional.of(new Harvests(agenda, discovery, list))
            : Optional.empty();
    TimeTable time = new TimeTable(agenda);
    boolean hasRegistry = sources.registry().isPresent();
    sources.allowPeers(sources.deadline().left().dividedBy(hasRegistry ? 2 : 1));

    time.run(1 / 2.0, registry, copies::repair);
    boolean tookAll = visitPeers();
    time.run(1 / 4.0, registry, () -> discovery.arrivals().askAgain(true));
    time.run(1 / 2.0, registry, listed::fetch);
    harvests.ifPresent(lists -> time.run(2 / 3.0, registry, lists::run));
    time.run(1 / 4.0, registry, () -> discovery.arrivals().askAgain(false));
    sources.registry().ifPresent(source -> time.run(2 / 3.0, registry, refresh::run));
    harvests.ifPresent(
        lists -> time.run(1, arxiv, () -> discovery.askAboutTheRest(lists.hasBacklog())));
    time.useWhatIsLeft();

    return end(time, tookAll);
  }

  /** Returns whether all that is wanted of them was taken. */
  private boolean visitPeers() {
    sources.deadline().allow(1);
    try {
      return new PeerWatch(store, sources, schedule.now(), tell, warn)
          .visitAll(copies.fingerprint(), copies::takeWhatIsWanted);
    } catch (Deadline.Passed leftForLater) {
      return false;
    }
  }

  private Ending end(TimeTable time, boolean tookAll) {
    discovery.forgetWhatIsNotKept(waiting);
    new Outages(schedule).note(sources.asked());
    schedule.save();
    sayWhatNeedsSaying();
    boolean sawEveryPeer =
        tookAll
            && !sources.peers().isEmpty()
            && sources.peers().stream().noneMatch(Source::hasProblem);
    return new Ending(
        sources,
        results,
        waiting.count() + listed.atNoPeer(),
        time.left().and(new Left(0, !tookAll)),
        time.nightsLeft(),
        config.asksRegistry()
            ? refresh.checkedSince()
            : Optional.of(schedule.today()).filter(day -> sawEveryPeer),
        room.hasRefused());
  }

  private void sayWhatNeedsSaying() {
    if (!store.scope().follow().isEmpty()
        && !config.mayAskArxivUnbidden()
        && config.asksRegistry()) {
      warn.accept(
          "`follow` finds papers only at the peers, as `registry` is not the usual one and `arxiv`"
              + " is not set. To ask arXiv, add `arxiv: "
              + BaseUrl.ARXIV
              + "`.");
    }
    if (sources.inOrder().isEmpty()) {
      warn.accept("With `registry: none` and no `peers`, there is no source to ask.");
    }
    listed.whatIsNotListed().ifPresent(tell);
    if (refresh.newlyUnserved() > 0) {
      warn.accept(
          "The registry has stopped serving "
              + Amounts.count(refresh.newlyUnserved(), "record")
              + " of this mirror's. Each is kept and marked, and "
              + Paths.shown(config.folders().journal().resolve(Withdrawals.FILE))
              + " lists it. There is nothing that you must do.");
    }
    if (room.hasRefused()) {
      warn.accept(room.advice());
    }
  }
}
