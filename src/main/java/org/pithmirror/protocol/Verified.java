package org.pithmirror.protocol;

import org.jspecify.annotations.Nullable;
import org.pithmirror.json.JsonObject;

/** A document that passed the verifier. Only this package can make one. */
public abstract sealed class Verified implements Outcome permits VerifiedBundle, VerifiedRecord {
  private final byte[] bytes;
  private final CanonicalRecord canonical;
  private final SigningKey receiptKey;
  private final Summary summary;

  Verified(byte[] bytes, CanonicalRecord canonical, SigningKey receiptKey, Summary summary) {
    this.bytes = bytes;
    this.canonical = canonical;
    this.receiptKey = receiptKey;
    this.summary = summary;
  }

  /**
   * The form to publish: canonical JSON with the keys in the order given. Callers must not change
   * it.
   */
  public byte[] bytes() {
    return bytes;
  }

  public CanonicalRecord canonical() {
    return canonical;
  }

  public SigningKey receiptKey() {
    return receiptKey;
  }

  public Summary summary() {
    return summary;
  }

  /** The whole title in raw TeX; empty where no signature covers one. */
  public String title() {
    return summary.title().isEmpty() ? "" : paper().text("title");
  }

  /**
   * What search and the catalogue take of the abstract, in raw TeX: the one that its digest
   * confirms, or else a bundle's signed excerpt.
   */
  public String listedAbstract(@Nullable Enrichment enrichment) {
    String excerpt = this instanceof VerifiedBundle ? paper().text("abstract_excerpt") : "";
    return Clip.abstractText(enrichment == null ? excerpt : enrichment.abstractText());
  }

  /** The {@code paper} block, which in a record is unsigned. */
  public abstract JsonObject paper();
}
