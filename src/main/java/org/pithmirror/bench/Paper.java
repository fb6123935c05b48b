package org.pithmirror.bench;

import java.util.List;

/**
 * What a synthetic record is about. The primary category comes first.
 *
 * @param excerpt what its bundle shows of the abstract
 */
public record Paper(
    String arxivId,
    int version,
    String title,
    String authors,
    String excerpt,
    String abstractText,
    List<String> categories,
    String submittedAt) {
  /** With an abstract that its bundle shows whole. */
  public Paper(
      String arxivId,
      int version,
      String title,
      String authors,
      String abstractText,
      List<String> categories,
      String submittedAt) {
    this(arxivId, version, title, authors, abstractText, abstractText, categories, submittedAt);
  }
}
