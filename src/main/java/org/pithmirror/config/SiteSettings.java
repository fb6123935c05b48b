package org.pithmirror.config;

import java.util.List;
import java.util.Optional;

/**
 * Every setting that shapes the published bytes, apart from the keys.
 *
 * @param publishedAt empty until the operator gives an address
 * @param operator who runs the mirror, or empty
 * @param logo the picture's path as the operator wrote it, or empty
 */
public record SiteSettings(
    String name,
    Optional<BaseUrl> publishedAt,
    String contact,
    String operator,
    String logo,
    Links links,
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

  /** Whether a link to a page ends in its folder, or in the {@code index.html} there. */
  public enum Links {
    FOLDERS,
    FILES
  }

  /** {@code CORE} leaves out each record's hints and alias pages. */
  public enum FileSet {
    FULL,
    CORE
  }

  /**
   * A path's URL: absolute if the mirror has an address, and otherwise relative.
   *
   * @param root the relative URL of the mirror's root, from the file that will hold the result
   */
  public String urlOf(String path, String root) {
    return publishedAt.map(own -> own.resolve(path)).orElse(root + path);
  }

  /** Empty at the root of a host, where a mirror with no address is taken to be. */
  public String basePath() {
    return publishedAt.map(BaseUrl::path).orElse("");
  }

  public boolean isAt(BaseUrl url) {
    return publishedAt.equals(Optional.of(url));
  }

  SiteSettings withBaseUrl(BaseUrl url) {
    return new SiteSettings(
        name,
        Optional.of(url),
        contact,
        operator,
        logo,
        links,
        canonical,
        files,
        host,
        registry,
        peers);
  }
}
