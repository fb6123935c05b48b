package org.pithmirror.config;

import java.util.List;

/** Every setting that shapes the published bytes, apart from the keys. */
public record SiteSettings(
    String name,
    BaseUrl baseUrl,
    String contact,
    Canonical canonical,
    FileSet files,
    Host host,
    BaseUrl registry,
    List<Peer> peers) {
  /** Whose page {@code rel=canonical} points to. */
  public enum Canonical {
    REGISTRY,
    MIRROR
  }

  /** {@code CORE} leaves out each record's hints and alias pages. */
  public enum FileSet {
    FULL,
    CORE
  }

  SiteSettings withBaseUrl(BaseUrl url) {
    return new SiteSettings(name, url, contact, canonical, files, host, registry, peers);
  }
}
