package org.pithmirror.protocol;

/** An {@link ArxivFile} that a verified document has confirmed. Only this package can make one. */
public final class Enrichment {
  private final ArxivFile file;
  private final byte[] bytes;

  Enrichment(ArxivFile file) {
    this.file = file;
    this.bytes = file.bytes();
  }

  /** The whole abstract, in raw TeX. It has the signed digest, which ignores case and spacing. */
  public String abstractText() {
    return file.abstractText();
  }

  /** The signed authors in arXiv's order, which nothing signs; empty where that is not known. */
  public String authors() {
    return file.authors();
  }

  /** The file to keep and to publish. */
  public byte[] bytes() {
    return bytes.clone();
  }

  public ArxivFile file() {
    return file;
  }
}
