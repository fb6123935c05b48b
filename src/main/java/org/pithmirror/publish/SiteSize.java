package org.pithmirror.publish;

/** How much of a host a site, or a part of it, takes. */
public record SiteSize(long files, long bytes, long largestFile) {
  static final SiteSize NOTHING = new SiteSize(0, 0, 0);

  SiteSize plus(SiteSize other) {
    return new SiteSize(
        files + other.files, bytes + other.bytes, Math.max(largestFile, other.largestFile));
  }

  SiteSize plusFile(long size) {
    return plus(new SiteSize(1, size, size));
  }
}
