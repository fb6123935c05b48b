package org.pithmirror.protocol;

import java.util.List;
import org.pithmirror.json.JsonObject;

/**
 * Enough of a verified document to weigh it against others of its ID, so that it need not be
 * verified again.
 *
 * @param abstractDigest as the canonical record signs it
 * @param authorsDigest of a bundle's authors, whatever their order; of a record's unsigned {@code
 *     paper} block
 * @param hints where a bundle says that it can be had
 */
public record Contents(
    String abstractDigest, Sha256 authorsDigest, List<Evidence> evidence, List<String> hints) {
  private static final int MAX_HINTS = 16;
  private static final int MAX_HINT_LENGTH = 2000;

  public static Contents of(Verified document) {
    String abstractDigest =
        document.canonical().json().object("metadata").text("abstract_canon_sha256");
    if (!(document instanceof VerifiedBundle bundle)) {
      return new Contents(abstractDigest, Sha256.ofJson(document.paper()), List.of(), List.of());
    }
    return new Contents(
        abstractDigest,
        ArxivFile.peopleIn(bundle.paper().text("authors_text")),
        bundle.evidence(),
        bundle.mirrorHints().stream()
            .map(hint -> hint instanceof JsonObject object ? object.text("bundle_url") : "")
            .filter(url -> !url.isEmpty() && url.length() <= MAX_HINT_LENGTH)
            .distinct()
            .limit(MAX_HINTS)
            .toList());
  }
}
