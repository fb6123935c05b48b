package org.pithmirror.api;

import java.util.List;
import java.util.Optional;

/**
 * What some bytes turned out to be. Only {@link Accepted} means that a trusted key vouches for
 * them.
 */
public sealed interface Verdict {
  /** The two kinds of document. */
  enum Kind {
    /** Signed as a whole, with its events. */
    BUNDLE,
    /** Signed only in its canonical record, which holds a digest of the title. */
    RECORD
  }

  /**
   * A cause of rejection, or a warning.
   *
   * @param code a stable name such as {@code bad_receipt}, as in {@code verify --json}
   * @param message for people; it may quote the document, and its wording may change
   */
  record Problem(String code, String message) {}

  /**
   * A document that passed every check. The values here are signed, or confirmed by a signed
   * digest.
   *
   * @param kind how much of the document is signed
   * @param pithNumber such as {@code pith:2025:67UAAU7HI4HMLUKW5T4GOS4MIX}
   * @param source the paper, such as {@code arXiv:2506.06472v1}
   * @param title raw TeX; empty where nothing confirms one
   * @param keyFingerprint the {@link TrustedKey#fingerprint} of the bundle's signer, or of the
   *     signer of a record's receipt
   * @param warnings what {@code --strict} would refuse it for
   */
  record Accepted(
      Kind kind,
      String pithNumber,
      String source,
      Optional<String> title,
      String keyFingerprint,
      List<Problem> warnings)
      implements Verdict {}

  /**
   * Bytes that are malformed, altered, over a limit, or signed by no trusted key.
   *
   * @param problem the first check that failed
   */
  record Rejected(Problem problem) implements Verdict {}

  /**
   * JSON that is neither a bundle nor a record, and does not claim to be.
   *
   * @param problem why it was not taken for one
   */
  record NotADocument(Problem problem) implements Verdict {}
}
