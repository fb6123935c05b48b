package org.pithmirror.protocol;

/**
 * The paper that a record is about.
 *
 * @param id as signed, which may be any text
 * @param version 0 where the record gives none
 * @param arxivId safe in a path and a URL; empty unless the source is a well-formed arXiv id
 */
public record PaperRef(String kind, String id, int version, String arxivId) {
  public static PaperRef of(String kind, String id, int version) {
    return kind.equals("arxiv")
        ? new PaperRef("arxiv", id, version, IdentifierSyntax.arxivId(id))
        : new PaperRef(kind, id, version, "");
  }

  /** Stands for an arXiv id in the journal, which names no paper. */
  public static String digestOf(String arxivId) {
    return arxivId.isEmpty() ? "" : Sha256.shortOf(arxivId);
  }

  public boolean isArxiv() {
    return !arxivId.isEmpty();
  }

  public String versionedArxivId() {
    return version > 0 ? arxivId + "v" + version : arxivId;
  }

  /** Such as {@code arXiv:2506.06472v1}. */
  public String label() {
    return isArxiv() ? "arXiv:" + versionedArxivId() : kind + ":" + id;
  }
}
