package org.pithmirror.protocol;

/** What the verifier makes of some bytes. */
public sealed interface Outcome permits Verified, Outcome.Arxiv, Outcome.Rejected, Outcome.Skipped {
  /** Only a claim, until a verified document confirms it. */
  record Arxiv(ArxivFile file) implements Outcome {}

  /** The number that the bytes claim is unverified, and empty unless it is well formed. */
  record Rejected(Problem problem, String claimedNumber) implements Outcome {
    public Rejected(Code code, String message) {
      this(new Problem(code, message), "");
    }
  }

  /** Not a Pith document, and no sign that it should have been one. */
  record Skipped(Problem reason) implements Outcome {
    public Skipped(Code code, String message) {
      this(new Problem(code, message));
    }
  }
}
