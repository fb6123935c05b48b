package org.pithmirror.site.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Peer;
import org.pithmirror.format.CopyCounts;
import org.pithmirror.format.Layout;
import org.pithmirror.format.PublishedScope;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Parallel;
import org.pithmirror.journal.PeerLog;
import org.pithmirror.journal.PeerState;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.site.Paper;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;
import org.pithmirror.store.Copies;
import org.pithmirror.store.Store;
import org.pithmirror.text.Text;

/**
 * The peers and the copies: a page, the same for programs, and the list of what only this mirror
 * holds.
 */
public final class NetworkPage {
  private static final String FOLDER = "network/";

  /** Nobody reads a longer list, and each title would be read again at every build. */
  private static final int MOST_TITLED = 5_000;

  private final Copies copies;
  private final Papers papers;
  private final Store store;
  private final PeerLog log;
  private @Nullable Census census;

  /** What {@code network.ftlh} sees. */
  private record View(
      PublishedScope scope, List<PeerView> peers, CopyCounts copies, int daysHinted) {}

  /**
   * @param shared how many of our records it lists
   * @param journal a {@link PeerJournal.Verdict} in lower case
   * @param entry the last at which its journal held, or 0
   */
  private record PeerView(
      String name,
      String url,
      @Nullable PublishedScope scope,
      @Nullable Day lastSeen,
      boolean isHinted,
      int documents,
      long shared,
      String journal,
      int entry,
      String key) {}

  private static final class Census {
    final Map<Peer, Long> shared = new HashMap<>();
    final List<Paper> onlyHere = new ArrayList<>();
    CopyCounts counts = CopyCounts.NONE;

    void add(Paper paper, List<Copies.Copy> elsewhere) {
      counts = counts.plus(elsewhere.size());
      elsewhere.forEach(copy -> shared.merge(copy.peer(), 1L, Long::sum));
      if (elsewhere.isEmpty()) {
        onlyHere.add(paper);
      }
    }
  }

  private NetworkPage(Store store, Copies copies, Papers papers) {
    this.papers = papers;
    this.store = store;
    this.copies = copies;
    this.log = copies.log();
  }

  public static List<Part> parts(Pages pages, Store store, Copies copies, Papers papers) {
    NetworkPage network = new NetworkPage(store, copies, papers);
    long held = Fingerprint.mix(papers.fingerprint(), copies.revision());
    long shown =
        Fingerprint.mix(
            held,
            network.log.peers().stream().map(network.log::of).toList() + " " + network.scope());
    return List.of(
        pages.part(
            Part.Stage.ENTRANCES, FOLDER + Layout.INDEX, "network.ftlh", shown, network::view),
        Part.file(Part.Stage.ENTRANCES, FOLDER + "peers.json", shown, network::json),
        Part.streamed(
            Part.Stage.LISTINGS,
            FOLDER + "only-here.txt",
            held,
            Long.MAX_VALUE,
            network::writeOnlyHere));
  }

  static Day dayOf(LocalDate date) {
    return Day.of(date.atStartOfDay(ZoneOffset.UTC).toInstant());
  }

  private PublishedScope scope() {
    return PublishedScope.of(store.scope());
  }

  private synchronized Census census() {
    if (census == null) {
      Census counted = new Census();
      papers.all().forEach(paper -> counted.add(paper, copies.of(paper.id(), paper.isBundle())));
      census = counted;
    }
    return census;
  }

  private void writeOnlyHere(OutputStream out) throws IOException {
    List<Paper> alone = census().onlyHere;
    Iterable<String> lines =
        alone.size() <= MOST_TITLED
            ? Entry.map(
                papers, alone, (paper, entry) -> paper.number() + "  # " + entry.title().text())
            : Parallel.lazily(alone, Paper::number);
    for (String line : lines) {
      out.write((line + "\n").getBytes(UTF_8));
    }
  }

  private View view() {
    return new View(
        scope(),
        log.peers().stream().map(this::view).toList(),
        census().counts,
        PeerLog.DAYS_HINTED);
  }

  private PeerView view(Peer peer) {
    PeerState state = log.of(peer);
    return new PeerView(
        Text.clean(peer.name()),
        state.url(),
        state.profile().scope(),
        state.seen() == null ? null : dayOf(state.seen()),
        log.isHinted(peer),
        state.documents(),
        census().shared.getOrDefault(peer, 0L),
        state.journal().name().toLowerCase(Locale.ROOT),
        state.witnessed() == null ? 0 : state.witnessed().sequence(),
        state.pinnedKey());
  }

  private byte[] json() {
    return JsonWriter.compact(
        JsonObject.builder()
            .put("copies", census().counts.toJson())
            .put("peers", log.peers().stream().map(this::json).toList())
            .build());
  }

  private JsonObject json(Peer peer) {
    PeerView view = view(peer);
    LocalDate asked = log.of(peer).asked();
    return JsonObject.builder()
        .put("name", view.name())
        .put("base_url", view.url())
        .put("scope", view.scope() == null ? JsonLiteral.NULL : view.scope().toJson())
        .put("links", log.of(peer).profile().linksToFiles() ? "files" : "folders")
        .put("last_asked", asked == null ? null : asked.toString())
        .put("last_seen", view.lastSeen() == null ? null : view.lastSeen().iso())
        .put("hinted", view.isHinted())
        .put("documents", view.documents())
        .put("shared", view.shared())
        .put("journal", view.journal())
        .build();
  }
}
