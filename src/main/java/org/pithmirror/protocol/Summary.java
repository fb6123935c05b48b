package org.pithmirror.protocol;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * What listings need of a verified document. It holds signed values only.
 *
 * @param title raw TeX; empty where no signature covers one
 * @param authors raw TeX; empty for a record, whose authors are unsigned
 * @param builtAt the epoch for a record
 * @param sha256 of the published bytes
 * @param contentDigest the same for two signings of one bundle; for a record, {@code sha256}
 * @param keyFingerprint of the key that signed the bundle, or a record's receipt
 */
public record Summary(
    Kind kind,
    PithId id,
    int year,
    Source source,
    Instant submittedAt,
    List<String> categories,
    String title,
    String authors,
    Instant builtAt,
    int size,
    Sha256 sha256,
    Sha256 contentDigest,
    String keyFingerprint,
    Verdicts verdicts,
    List<Problem> warnings) {

  public Summary {
    title = title.isBlank() ? "" : title;
  }

  /** Of several documents of one kind for one ID, the greatest is published. */
  public static final Comparator<Summary> PRECEDENCE =
      Comparator.comparing(Summary::builtAt).thenComparing(Summary::sha256);

  public String number() {
    return id.number(year);
  }
}
