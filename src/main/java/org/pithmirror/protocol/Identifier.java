package org.pithmirror.protocol;

import java.util.List;
import java.util.Optional;

/**
 * A way in which a person names a paper. The site's {@code identifiers.js} reads the same forms.
 */
public sealed interface Identifier {
  /** Whether this names the record with that ID, about that source. */
  boolean matches(PithId id, PaperRef source);

  /**
   * Reads a text that is one Pith Number, short form, arXiv id, arXiv DOI or URL of one. Any other
   * word in it makes it none, since {@code exclude} must not act on a guess.
   */
  static Optional<Identifier> parse(String text) {
    return IdentifierSyntax.parse(text);
  }

  /** The distinct identifiers anywhere in a text, in order. A short form needs its "pith:". */
  static List<Identifier> findAll(String text) {
    return IdentifierScanner.scan(text);
  }

  /** A whole ID, or its first 8, 12 or 16 characters, in upper case. */
  record Pith(String prefix) implements Identifier {
    public Optional<PithId> whole() {
      return prefix.length() == PithId.LENGTH ? Optional.of(new PithId(prefix)) : Optional.empty();
    }

    @Override
    public boolean matches(PithId id, PaperRef source) {
      return id.text().startsWith(prefix);
    }

    @Override
    public String toString() {
      return prefix;
    }
  }

  /** Version 0 stands for any version. */
  record Arxiv(String paper, int version) implements Identifier {
    @Override
    public boolean matches(PithId id, PaperRef source) {
      return paper.equals(source.arxivId()) && (version == 0 || version == source.version());
    }

    @Override
    public String toString() {
      return version == 0 ? paper : paper + "v" + version;
    }
  }
}
