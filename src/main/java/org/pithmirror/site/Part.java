package org.pithmirror.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Supplier;
import org.pithmirror.files.Fingerprint;

/**
 * Files that are rendered together. Their paths are known, and a change in them can be foreseen,
 * without rendering.
 */
public interface Part {
  /** The order of writing: what is linked to comes before what links to it. */
  enum Stage {
    ASSETS,
    RECORDS,
    LISTINGS,
    ENTRANCES
  }

  /** Unique in the site, and the same from build to build. */
  String key();

  Stage stage();

  /** The template that renders it, or empty. */
  String template();

  /** Covers all that the bytes depend on, apart from what {@link Site#fingerprint} covers. */
  long fingerprint();

  List<String> paths();

  /** One file for each of the paths, in their order. */
  List<SiteFile> render();

  static Part file(Stage stage, String path, long fingerprint, Supplier<byte[]> content) {
    return new Single(path, stage, "", fingerprint, content);
  }

  static Part text(Stage stage, String path, String text) {
    return file(stage, path, Fingerprint.of(text), () -> text.getBytes(UTF_8));
  }

  /** A part of one file, whose key is its path. */
  record Single(
      String key, Stage stage, String template, long fingerprint, Supplier<byte[]> content)
      implements Part {
    @Override
    public List<String> paths() {
      return List.of(key);
    }

    @Override
    public List<SiteFile> render() {
      return List.of(new SiteFile(key, content.get()));
    }
  }
}
