package org.pithmirror.site;

import org.jspecify.annotations.Nullable;

/** A file of the site, by its path from the root. */
public final class SiteFile {
  private final String path;
  private final byte[] bytes;
  private final @Nullable String sameAs;

  public SiteFile(String path, byte[] bytes) {
    this(path, bytes, null);
  }

  private SiteFile(String path, byte[] bytes, @Nullable String sameAs) {
    this.path = path;
    this.bytes = bytes;
    this.sameAs = sameAs;
  }

  public SiteFile copyAt(String otherPath) {
    return new SiteFile(otherPath, bytes, path);
  }

  public String path() {
    return path;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** An earlier file of the same part that has these bytes, and so can be linked to. */
  public @Nullable String sameAs() {
    return sameAs;
  }
}
