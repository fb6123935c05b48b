package org.pithmirror.input;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.support.Fingerprint;

/** What the mirror holds for one ID: a bundle, a record, or both. */
public record Holding(InputFile.@Nullable Accepted bundle, InputFile.@Nullable Accepted record) {
  /** The document that makes the page. */
  public InputFile.Accepted main() {
    return bundle != null ? bundle : requireNonNull(record);
  }

  public Summary summary() {
    return main().summary();
  }

  public PithId id() {
    return summary().id();
  }

  public InputFile.@Nullable Accepted of(Kind kind) {
    return kind == Kind.BUNDLE ? bundle : record;
  }

  public List<InputFile.Accepted> documents() {
    return bundle != null && record != null ? List.of(bundle, record) : List.of(main());
  }

  /** Changes whenever a published document does. */
  public long fingerprint() {
    return Fingerprint.mix(
        bundle == null ? 0 : bundle.summary().sha256().a(),
        record == null ? 0 : record.summary().sha256().a());
  }

  /**
   * This holding with the file in it, if the file wins. Between equal files the first path wins,
   * for a stable report.
   */
  Holding offer(InputFile.Accepted file) {
    InputFile.Accepted held = of(file.summary().kind());
    int order = held == null ? 1 : Summary.PRECEDENCE.compare(file.summary(), held.summary());
    if (held != null && (order < 0 || (order == 0 && held.path().compareTo(file.path()) <= 0))) {
      return this;
    }
    return file.summary().kind() == Kind.BUNDLE
        ? new Holding(file, record)
        : new Holding(bundle, file);
  }
}
