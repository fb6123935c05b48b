package org.pithmirror.protocol;

import org.pithmirror.json.JsonObject;

/**
 * A record without events: only its canonical record, and its title through a digest, are signed.
 */
public final class VerifiedRecord extends Verified {
  private final JsonObject paper;

  VerifiedRecord(
      JsonObject paper,
      byte[] bytes,
      CanonicalRecord canonical,
      SigningKey receiptKey,
      Summary summary) {
    super(bytes, canonical, receiptKey, summary);
    this.paper = paper;
  }

  @Override
  public JsonObject paper() {
    return paper;
  }
}
