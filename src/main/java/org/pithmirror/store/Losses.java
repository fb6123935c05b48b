package org.pithmirror.store;

import java.util.List;
import java.util.Optional;
import org.pithmirror.format.Item;
import org.pithmirror.io.Index;
import org.pithmirror.io.Parallel;
import org.pithmirror.journal.FileChange;
import org.pithmirror.journal.Replay;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;

/**
 * The files that the journal lists and the input lacks, where neither the scope nor a later file
 * accounts for that.
 */
public final class Losses {
  private final Store store;
  private final Index index;

  /** False on nearly every run, which spares the index two questions for each file that arrives. */
  private volatile boolean foundAny;

  Losses(Store store) {
    this.store = store;
    this.index = store.index();
    index.define(
        """
        CREATE TEMP TABLE missing (id TEXT, path TEXT, role TEXT, PRIMARY KEY (id, path)) WITHOUT ROWID;
        CREATE TEMP TABLE excused (id TEXT PRIMARY KEY, code TEXT) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS outdated (content TEXT PRIMARY KEY) WITHOUT ROWID\
        """);
  }

  /** After a scan. */
  public void find() {
    index.update("DELETE FROM missing");
    if (store.journal().length() > 0) {
      Parallel.forEach(
          index.stream(
              """
              SELECT id FROM holding NOT INDEXED CROSS JOIN journaled USING (id)
                WHERE wanted AND NOT gone AND NOT instr(CAST(entries AS TEXT), sha256)
              UNION SELECT id FROM journaled WHERE NOT gone AND id NOT IN (SELECT id FROM holding)
              UNION SELECT id FROM file WHERE kept\
              """,
              row -> new PithId(row.text(1))),
          this::recheck);
    }
  }

  /** How many IDs lack a file. */
  public int count() {
    return (int) index.number("SELECT count(DISTINCT id) FROM missing");
  }

  /** In order. */
  public Iterable<PithId> ids() {
    return index.stream(
        "SELECT DISTINCT id FROM missing ORDER BY id", row -> new PithId(row.text(1)));
  }

  /** Where the first of the files would be published. */
  public List<String> firstPaths(int most) {
    return index.list(
        "SELECT path FROM missing ORDER BY id, path LIMIT ?", row -> row.text(1), most);
  }

  public boolean concern(PithId id) {
    return countOf(id) > 0;
  }

  public boolean concern(PithId id, Item.Role role) {
    return index.number(
            "SELECT 1 FROM missing WHERE id = ? AND role = ? LIMIT 1", id.text(), role.name())
        == 1;
  }

  /** The operator means these losses, so nothing is to restore them. */
  public void accept() {
    index.update("DELETE FROM missing");
  }

  /**
   * For an ID that turns out, from a copy of its document or from an inventory, to lie outside the
   * scope.
   */
  public void excuse(PithId id, Problem objection) {
    if (index.update("DELETE FROM missing WHERE id = ?", id.text()) > 0) {
      index.update(
          "INSERT OR REPLACE INTO excused VALUES (?, ?)", id.text(), objection.code().name());
    }
  }

  /** {@code EXCLUDED} or {@code NOT_SELECTED}, if the scope leaves the ID out. */
  Optional<Code> excuseFor(PithId id) {
    return store
        .objection(id)
        .map(Problem::code)
        .or(
            () ->
                index.find(
                    "SELECT code FROM excused WHERE id = ?",
                    row -> Code.valueOf(row.text(1)),
                    id.text()));
  }

  int countOf(PithId id) {
    return !foundAny
        ? 0
        : (int) index.number("SELECT count(*) FROM missing WHERE id = ?", id.text());
  }

  boolean has(PithId id, String path) {
    return foundAny
        && index.number("SELECT 1 FROM missing WHERE id = ? AND path = ?", id.text(), path) == 1;
  }

  /**
   * A bundle that was seen to add nothing to the input. The first releases' entries cannot show
   * that by themselves.
   */
  void noteOutdated(Summary bundle) {
    index.update("INSERT OR IGNORE INTO outdated VALUES (?)", bundle.contentDigest().hex());
  }

  void recheck(PithId id) {
    index.update("DELETE FROM missing WHERE id = ?", id.text());
    if (excuseFor(id).isPresent()) {
      return;
    }
    List<InputFile> all = store.files().of(id);
    Choice input =
        new Choice(
            all.stream().filter(file -> !store.files().isKept(file.path())).toList(),
            store::open,
            store.scope());
    for (InputFile.Accepted copy : Choice.ranked(all, Kind.BUNDLE)) {
      if (store.files().isKept(copy.path())
          && isCovered(FileChange.About.of(copy.summary(), copy.contents()), true, input)) {
        noteOutdated(copy.summary());
      }
    }
    for (Replay.Listed listed : store.journal().replay().held(id)) {
      if (!isAccountedFor(listed, input)) {
        foundAny = true;
        index.update(
            "INSERT INTO missing VALUES (?, ?, ?)",
            id.text(),
            listed.file().path(),
            listed.file().role().name());
      }
    }
  }

  private boolean isAccountedFor(Replay.Listed listed, Choice input) {
    FileChange file = listed.file();
    List<InputFile.Accepted> bundles = input.documents(Kind.BUNDLE);
    if (!file.role().isBundle()) {
      return file.role() == Item.Role.ARXIV
          ? input.enrichment() != null
          : input.current(Kind.RECORD) != null;
    }
    if (bundles.isEmpty()) {
      return false;
    }
    if (bundles.stream()
        .anyMatch(bundle -> bundle.summary().contentDigest().equals(file.contentDigest()))) {
      return true;
    }
    FileChange.About about = file.about();
    return about != null
        ? isCovered(about, file.role() == Item.Role.BUNDLE, input)
        : bundles.get(0).summary().builtAt().isAfter(listed.date())
            || index.number("SELECT 1 FROM outdated WHERE content = ?", file.contentDigest().hex())
                == 1;
  }

  /**
   * Whether the input has all its evidence and, for one that was the latest, a bundle that is no
   * older.
   */
  private static boolean isCovered(FileChange.About bundle, boolean wasLatest, Choice input) {
    InputFile.Accepted latest = input.current(Kind.BUNDLE);
    return latest != null
        && !(wasLatest && latest.summary().builtAt().isBefore(bundle.builtAt()))
        && bundle.isCoveredBy(
            input.documents(Kind.BUNDLE).stream()
                .flatMap(file -> file.contents().evidence().stream()));
  }
}
