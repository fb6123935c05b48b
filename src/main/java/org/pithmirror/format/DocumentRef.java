package org.pithmirror.format;

import java.util.List;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;

/** One of the two documents that a mirror can hold for an ID. */
public record DocumentRef(PithId id, Kind kind) {
  public static DocumentRef of(Summary summary) {
    return new DocumentRef(summary.id(), summary.kind());
  }

  public String path() {
    return kind == Kind.BUNDLE ? Layout.bundle(id) : Layout.record(id);
  }

  /** Every path that has this document's bytes. */
  public List<String> copies() {
    return kind == Kind.BUNDLE ? List.of(path(), Layout.wellKnownBundle(id)) : List.of(path());
  }
}
