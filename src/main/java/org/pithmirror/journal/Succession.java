package org.pithmirror.journal;

import java.util.OptionalInt;

/** Follows one key along a chain, through each handover that it signed. */
public final class Succession {
  private String trusted;
  private boolean vouches;
  private int unsignedHandover;

  public Succession(String fingerprint) {
    this.trusted = fingerprint;
  }

  public void follow(Chain.Step step) {
    follow(
        step.entry().sequence(), step.entry().signer(), step.entry().formerSigner(), step.proof());
  }

  void follow(int sequence, String signer, String formerSigner, Chain.Proof proof) {
    if (formerSigner.equals(trusted) && proof == Chain.Proof.HANDED_OVER) {
      trusted = signer;
    }
    boolean vouched = vouches;
    vouches = proof.holds() && signer.equals(trusted);
    if (vouches) {
      unsignedHandover = 0;
    } else if (unsignedHandover == 0
        && !signer.isEmpty()
        && (vouched || formerSigner.equals(trusted))) {
      unsignedHandover = sequence;
    }
  }

  /** The fingerprint of the key, or of its latest successor. */
  public String trusted() {
    return trusted;
  }

  /** Whether that key signed the last entry followed, and so covers all before it. */
  public boolean vouches() {
    return vouches;
  }

  /** The entry at which another key took over without its signature. */
  public OptionalInt unsignedHandover() {
    return unsignedHandover == 0 ? OptionalInt.empty() : OptionalInt.of(unsignedHandover);
  }
}
