package org.pithmirror.protocol;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The written forms of an {@link Identifier}. */
final class IdentifierSyntax {
  private static final String ARXIV_ID =
      "(?:(\\d{4}\\.\\d{4,5})|([a-z]{2,12}(?:-[a-z]{2,12})?)(?:\\.[a-z-]{2,12})?/(\\d{7}))";
  private static final Pattern BARE_ARXIV = Pattern.compile(ARXIV_ID);
  private static final Pattern ARXIV =
      Pattern.compile(
          "(?:^|/)(?:(?:doi: ?)?10\\.48550/arxiv\\.|arxiv: ?)?"
              + ARXIV_ID
              + "(?:v(\\d{1,4}))?(?:\\.pdf| ?\\[[a-z.-]+\\])?$");
  private static final Pattern PITH =
      Pattern.compile(
          "(?:^|(?:^|/)(?:pith|paper|pith-number)/)(?:pith:"
              + " ?)?(?:\\d{4}:)?([a-z2-7]{26}|[a-z2-7]{16}|[a-z2-7]{12}|[a-z2-7]{8})(?:\\.json|/[a-z_]+\\.json)?$");

  private IdentifierSyntax() {}

  static Optional<Identifier> parse(String written) {
    String text =
        written
            .strip()
            .toLowerCase(Locale.ROOT)
            .replace("%3a", ":")
            .replace("%2f", "/")
            .replaceFirst("[?#].*", "")
            .replaceFirst("(/index\\.html|/+)$", "");
    Matcher pith = PITH.matcher(text);
    if (pith.find()) {
      return Optional.of(new Identifier.Pith(pith.group(1).toUpperCase(Locale.ROOT)));
    }
    Matcher arxiv = ARXIV.matcher(text);
    if (arxiv.find() && text.substring(0, arxiv.start()).indexOf(' ') < 0) {
      return Optional.of(
          new Identifier.Arxiv(
              paper(arxiv), arxiv.group(4) == null ? 0 : Integer.parseInt(arxiv.group(4))));
    }
    return Optional.empty();
  }

  /** The id in lower case and without an old-style subject class, or empty if it is not one. */
  static String arxivId(String written) {
    Matcher matcher = BARE_ARXIV.matcher(written.toLowerCase(Locale.ROOT));
    if (!matcher.matches()) {
      return "";
    }
    return matcher.group(1) != null ? written : paper(matcher);
  }

  private static String paper(Matcher matcher) {
    return matcher.group(1) != null ? matcher.group(1) : matcher.group(2) + "/" + matcher.group(3);
  }
}
