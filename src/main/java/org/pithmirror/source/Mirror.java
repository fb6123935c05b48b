package org.pithmirror.source;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.source.Finding.Fault;

/** A mirror being read, and what its wrong answers say about its host. */
public final class Mirror {
  private static final int PAGE_BYTES = 16 << 20;

  private final Location location;
  private final Web web;
  private @Nullable Response home;

  public Mirror(Location location, Web web) {
    this.location = location;
    this.web = web;
  }

  public Location location() {
    return location;
  }

  public Response read(String path, int limit) throws TransferException {
    return location.read(web, path, limit);
  }

  /** Why the answer is not the file that was asked for, if it is not. */
  public Optional<Finding> absence(String path, Response response) {
    boolean wellKnown = path.startsWith(".well-known/");
    if (response.isOk()) {
      return !response.isHtml() || !isHomePage(response)
          ? Optional.empty()
          : Optional.of(
              Fault.HOME_PAGE_FOR_MISSING_FILE.at(
                  path,
                  "the file is missing, and the host serves the home page in its place. Upload the"
                      + " whole site, with its top-level 404.html"
                      + (wellKnown ? " and its .well-known folder" : "")));
    }
    if (wellKnown && response.isForbidden()) {
      return Optional.of(
          Fault.WELL_KNOWN_FORBIDDEN.at(
              path,
              "the host forbids .well-known. Look for a rule that denies every path with a leading"
                  + " dot, and exempt this one"));
    }
    return Optional.of(
        (response.isMissing() ? Fault.MISSING_FILE : Fault.UNREADABLE_FILE)
            .at(path, response.failure()));
  }

  /**
   * Why bytes differ from those with the expected digest: their line endings, or else as {@code
   * otherwise} says.
   */
  public static Finding mismatch(byte[] found, Sha256 expected, Finding otherwise) {
    String text = new String(found, StandardCharsets.ISO_8859_1);
    boolean onlyLineEndings =
        Stream.of(text.replace("\r\n", "\n"), text.replaceAll("[\r\n]", ""))
            .anyMatch(
                restored ->
                    Sha256.of(restored.getBytes(StandardCharsets.ISO_8859_1)).equals(expected));
    return onlyLineEndings ? lineEndings(otherwise.path()) : otherwise;
  }

  public static Finding lineEndings(String path) {
    return Fault.LINE_ENDINGS_REWRITTEN.at(
        path,
        "its line endings were rewritten. Publish the site's .gitattributes too, or turn off"
            + " autocrlf and text-mode uploads");
  }

  private synchronized boolean isHomePage(Response response) {
    if (home == null) {
      try {
        home = read("", PAGE_BYTES);
      } catch (TransferException noHomePageToCompare) {
        home = new Response(404, new byte[0], null);
      }
    }
    return home.isOk() && Arrays.equals(home.body(), response.body());
  }
}
