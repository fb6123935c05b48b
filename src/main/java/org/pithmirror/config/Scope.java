package org.pithmirror.config;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;

/** Which documents the operator wants: the {@code exclude} and {@code select} settings. */
public final class Scope {
  public static final Scope EVERYTHING = new Scope(List.of(), List.of(), List.of());

  record Years(int first, int last) {}

  private final Set<String> excluded = new HashSet<>();
  private final List<String> categories;
  private final List<Years> years;

  Scope(List<Identifier> excluded, List<String> lowerCaseCategories, List<Years> years) {
    excluded.forEach(identifier -> this.excluded.add(identifier.toString()));
    this.categories = lowerCaseCategories;
    this.years = years;
  }

  /** Why the document is not wanted, if it is not. */
  public Optional<Problem> objection(Summary summary) {
    return objection(summary.id(), summary.source(), summary.categories(), summary.year());
  }

  public Optional<Problem> objection(
      PithId id, PaperRef source, List<String> itsCategories, int year) {
    if (excludes(new Identifier.Pith(id.text()))
        || excludes(new Identifier.Arxiv(source.arxivId(), source.version()))) {
      return Optional.of(new Problem(Code.EXCLUDED, "listed under exclude"));
    }
    boolean selected =
        (categories.isEmpty() || itsCategories.stream().anyMatch(this::selects))
            && (years.isEmpty()
                || years.stream().anyMatch(range -> range.first() <= year && year <= range.last()));
    return selected
        ? Optional.empty()
        : Optional.of(
            new Problem(Code.NOT_SELECTED, "outside the categories and years under select"));
  }

  /** Whether all that the identifier can name is excluded, so that it need not be asked for. */
  public boolean excludes(Identifier identifier) {
    if (excluded.isEmpty()) {
      return false;
    }
    if (identifier instanceof Identifier.Arxiv arxiv) {
      return excluded.contains(arxiv.paper()) || excluded.contains(arxiv.toString());
    }
    String prefix = identifier.toString();
    return IntStream.of(8, 12, 16, PithId.LENGTH)
        .anyMatch(
            length -> length <= prefix.length() && excluded.contains(prefix.substring(0, length)));
  }

  /** Changes whenever the rules do, the table of equivalent categories included. */
  public long fingerprint() {
    return Fingerprint.mix(
        Categories.fingerprint(), new TreeSet<>(excluded) + " " + categories + " " + years);
  }

  /** An archive, such as {@code cs}, selects all of its categories and their equivalents. */
  private boolean selects(String category) {
    for (String equivalent : Categories.equivalents(category)) {
      String lower = equivalent.toLowerCase(Locale.ROOT);
      for (String wanted : categories) {
        if (lower.equals(wanted) || lower.startsWith(wanted + ".")) {
          return true;
        }
      }
    }
    return false;
  }
}
