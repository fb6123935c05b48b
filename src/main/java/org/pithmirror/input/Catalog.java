package org.pithmirror.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pithmirror.config.Selection;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;

/** The documents to publish: for each ID, the winning bundle and the winning record. */
public final class Catalog {

  private final Map<PithId, Holding> byId;
  private final List<Holding> sorted;

  private Catalog(Map<PithId, Holding> byId) {
    this.byId = byId;
    List<Holding> holdings = new ArrayList<>(byId.values());
    holdings.sort(Holding::byId);
    this.sorted = Collections.unmodifiableList(holdings);
  }

  public static Catalog of(List<? extends InputFile> files, Selection selection) {
    return choose(new HashMap<>(2 * files.size()), files, selection);
  }

  public Catalog with(List<? extends InputFile> more, Selection selection) {
    return more.isEmpty() ? this : choose(new HashMap<>(byId), more, selection);
  }

  private static Catalog choose(
      Map<PithId, Holding> byId, List<? extends InputFile> files, Selection selection) {
    for (InputFile file : files) {
      if (file instanceof InputFile.Accepted accepted
          && selection.objection(accepted.summary()).isEmpty()) {
        PithId id = accepted.summary().id();
        byId.put(id, Holding.offer(byId.get(id), accepted));
      }
    }
    return new Catalog(byId);
  }

  /** In order of ID. */
  public List<Holding> holdings() {
    return sorted;
  }

  public boolean holds(PithId id) {
    return byId.containsKey(id);
  }

  public Optional<InputFile.Accepted> find(PithId id, Kind kind) {
    return Optional.ofNullable(byId.get(id)).map(holding -> holding.of(kind));
  }
}
