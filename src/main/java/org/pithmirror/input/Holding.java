package org.pithmirror.input;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;

/** What the mirror holds for one ID: a bundle, a record, or both. */
public final class Holding {
  private final InputFile.@Nullable Accepted bundle;
  private final InputFile.@Nullable Accepted record;

  // Planning a rebuild reads these many times for every holding, so they are kept at hand.
  private final Summary summary;
  private final long fingerprint;
  private final long idOrder;

  /** The two files are of different kinds. */
  private Holding(InputFile.Accepted file, InputFile.@Nullable Accepted other) {
    boolean isBundle = file.summary().kind() == Kind.BUNDLE;
    this.bundle = isBundle ? file : other;
    this.record = isBundle ? other : file;
    this.summary = (isBundle || other == null ? file : other).summary();
    this.fingerprint =
        Fingerprint.mix(
            bundle == null ? 0 : bundle.summary().sha256().a(),
            record == null ? 0 : record.summary().sha256().a());
    this.idOrder = PithId.leadingBits(summary.id().text(), 40);
  }

  public InputFile.@Nullable Accepted bundle() {
    return bundle;
  }

  public InputFile.@Nullable Accepted record() {
    return record;
  }

  /** The document that makes the page. */
  public InputFile.Accepted main() {
    return bundle != null ? bundle : requireNonNull(record);
  }

  public Summary summary() {
    return summary;
  }

  public PithId id() {
    return summary.id();
  }

  public InputFile.@Nullable Accepted of(Kind kind) {
    return kind == Kind.BUNDLE ? bundle : record;
  }

  public List<InputFile.Accepted> documents() {
    return bundle != null && record != null ? List.of(bundle, record) : List.of(main());
  }

  /** Changes whenever a published document does. */
  public long fingerprint() {
    return fingerprint;
  }

  public boolean sharesShortForm(Holding other) {
    return idOrder == other.idOrder;
  }

  static int byId(Holding a, Holding b) {
    return a.idOrder == b.idOrder ? a.id().compareTo(b.id()) : Long.compare(a.idOrder, b.idOrder);
  }

  /**
   * The holding with the file in it, if the file wins. Between equal files the first path wins, for
   * a stable report.
   */
  static Holding offer(@Nullable Holding holding, InputFile.Accepted file) {
    if (holding == null) {
      return new Holding(file, null);
    }
    InputFile.Accepted held = holding.of(file.summary().kind());
    int order = held == null ? 1 : Summary.PRECEDENCE.compare(file.summary(), held.summary());
    if (held != null && (order < 0 || (order == 0 && held.path().compareTo(file.path()) <= 0))) {
      return holding;
    }
    return new Holding(
        file, file.summary().kind() == Kind.BUNDLE ? holding.record : holding.bundle);
  }
}
