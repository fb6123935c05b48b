package org.pithmirror.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;

/**
 * What arXiv's metadata says of one ID. Nothing signs it, so it is a claim until a verified
 * document confirms it.
 *
 * @param authors arXiv's author string, in raw TeX; may be empty
 */
public record ArxivFile(PithId id, String abstractText, String authors) {
  private static final String TYPE = "pith_mirror_arxiv";

  /** It looks behind only once it has found the letters, which is far quicker. */
  private static final Pattern AND = Pattern.compile("and(?<!\\wand)(?!\\w)");

  private static final Pattern SPACE = Pattern.compile("\\s+");

  /** Without arXiv's line breaks, so that the snapshot and OAI-PMH give the same bytes. */
  public static ArxivFile unwrapped(PithId id, String abstractText, String authors) {
    return new ArxivFile(id, TextDigest.collapse(abstractText), TextDigest.collapse(authors));
  }

  /** Empty unless the object is such a file. */
  public static Optional<ArxivFile> parse(JsonObject json) {
    return json.text("file_type").equals(TYPE)
            && json.integer("file_version", 0) == 1
            && PithId.isValid(json.text("id"))
        ? Optional.of(
            new ArxivFile(new PithId(json.text("id")), json.text("abstract"), json.text("authors")))
        : Optional.empty();
  }

  public byte[] bytes() {
    return JsonWriter.compact(
        JsonObject.builder()
            .put("file_type", TYPE)
            .put("file_version", 1)
            .put("id", id.text())
            .put("abstract", abstractText)
            .putUnlessEmpty("authors", authors)
            .build());
  }

  /** No signature covers the order of the authors, so it is never taken from another mirror. */
  public ArxivFile withoutAuthors() {
    return new ArxivFile(id, abstractText, "");
  }

  /**
   * Empty unless the abstract has the signed digest. The authors stay only if they are the signed
   * ones.
   */
  public Optional<Enrichment> confirmedBy(Summary document, Contents contents) {
    if (!document.id().equals(id)
        || !TextDigest.of(abstractText).hex().equals(contents.abstractDigest())) {
      return Optional.empty();
    }
    boolean samePeople =
        document.kind() == Kind.BUNDLE && peopleIn(authors).equals(contents.authorsDigest());
    return Optional.of(new Enrichment(samePeople ? this : withoutAuthors()));
  }

  public Optional<Enrichment> confirmedBy(Verified document) {
    return confirmedBy(document.summary(), Contents.of(document));
  }

  /**
   * The registry cuts the string at every comma, drops repeats and sorts the pieces. Cutting at
   * "and" too gives the same pieces whether it keeps that word or cuts there.
   */
  static Sha256 peopleIn(String authors) {
    String pieces = AND.matcher(authors.toLowerCase(Locale.ROOT)).replaceAll(",");
    SortedSet<String> people =
        new TreeSet<>(List.of(SPACE.matcher(pieces).replaceAll("").split(",", -1)));
    people.remove("");
    return Sha256.of(String.join(",", people).getBytes(UTF_8));
  }
}
