package org.pithmirror.protocol;

import java.util.Optional;

/**
 * A way in which a person names a paper. The site's {@code identifiers.js} reads the same forms.
 */
public sealed interface Identifier {
  /** Whether this names the record with that ID, about that source. */
  boolean matches(PithId id, Source source);

  /** Reads a Pith Number, a short form, an arXiv id, arXiv's DOI, or a URL that ends in one. */
  static Optional<Identifier> parse(String text) {
    return IdentifierSyntax.parse(text);
  }

  /** A whole ID, or its first 8, 12 or 16 characters, in upper case. */
  record Pith(String prefix) implements Identifier {
    public Optional<PithId> whole() {
      return prefix.length() == PithId.LENGTH ? Optional.of(new PithId(prefix)) : Optional.empty();
    }

    @Override
    public boolean matches(PithId id, Source source) {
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
    public boolean matches(PithId id, Source source) {
      return paper.equals(source.arxivId()) && (version == 0 || version == source.version());
    }

    @Override
    public String toString() {
      return version == 0 ? paper : paper + "v" + version;
    }
  }
}
