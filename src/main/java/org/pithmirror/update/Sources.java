package org.pithmirror.update;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Peer;
import org.pithmirror.format.DocumentRef;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.source.Location;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.Response;
import org.pithmirror.source.TransferException;
import org.pithmirror.source.Web;

/**
 * The places to ask for a document, in order: the chosen source, the peers, and the hints of a
 * bundle already held.
 */
final class Sources {
  private static final int MAX_HINTS = 8;

  private final Web web;
  private final List<Mirror> mirrors = new ArrayList<>();

  /** One place to ask. A hint has no mirror. */
  record Attempt(String place, @Nullable Mirror mirror, Reading reading) {}

  interface Reading {
    Response read() throws TransferException;
  }

  Sources(Web web, Location first, List<Peer> peers) {
    this.web = web;
    Stream.concat(Stream.of(first), peers.stream().map(peer -> new Location.Url(peer.baseUrl())))
        .distinct()
        .forEach(location -> mirrors.add(new Mirror(location, web)));
  }

  List<Mirror> mirrors() {
    return mirrors;
  }

  Mirror first() {
    return mirrors.get(0);
  }

  List<Attempt> named(DocumentRef ref) {
    return mirrors.stream()
        .map(
            mirror ->
                new Attempt(
                    mirror.location().toString(),
                    mirror,
                    () -> mirror.read(ref.path(), Verifier.MAX_BYTES)))
        .toList();
  }

  List<Attempt> hinted(VerifiedBundle held) {
    Set<String> seen = new HashSet<>(Set.of(""));
    mirrors.forEach(
        mirror -> seen.add(mirror.location() + "/" + Layout.bundle(held.summary().id())));
    return held.mirrorHints().stream()
        .map(hint -> hint instanceof JsonObject object ? object.text("bundle_url") : "")
        .filter(seen::add)
        .limit(MAX_HINTS)
        .map(url -> new Attempt("the hint " + url, null, () -> follow(url)))
        .toList();
  }

  /**
   * A hint counts as a step from the chosen source, and from https where that source is a folder.
   */
  private Response follow(String url) throws TransferException {
    BaseUrl from =
        first().location() instanceof Location.Url source ? source.base() : BaseUrl.REGISTRY;
    try {
      return web.follow(from.uri(), new URI(url), Verifier.MAX_BYTES);
    } catch (URISyntaxException e) {
      throw new TransferException("it is not a URL", e);
    }
  }
}
