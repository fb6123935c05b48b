package org.pithmirror.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Release;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.text.Authors;

/**
 * The same records as a Hugo site. Hugo has the easier job: this conversion is not timed, and it
 * checks no signature and builds no search index, inventory or hints.
 */
final class HugoSite {
  private HugoSite() {}

  static void write(Path bundles, Path site, Verifier verifier) throws IOException {
    for (String name : List.of("hugo.toml", "single.html", "list.html")) {
      put(
          site.resolve(name.endsWith(".html") ? "layouts/_default/" + name : name),
          Release.resource("org/pithmirror/hugo/" + name));
    }
    Parallel.forEach(
        Paths.listUnsorted(bundles),
        file -> {
          try {
            add(site, (VerifiedBundle) verifier.verify(Files.readAllBytes(file)));
          } catch (IOException e) {
            throw CannotRunException.io("convert", file, e);
          }
        });
  }

  private static void add(Path site, VerifiedBundle bundle) throws IOException {
    Summary paper = bundle.summary();
    PithId id = paper.id();
    JsonObject creation = bundle.events().valid().get(0).payload();
    JsonObject params =
        JsonObject.builder()
            .put("pith", paper.number())
            .put("people", JsonArray.ofStrings(Authors.names(paper.authors())))
            .put("excerpt", bundle.paper().text("abstract_excerpt"))
            .put("receipt", creation.object("receipt"))
            .put("canonical", bundle.canonical().json())
            .put("known_as", bundle.sourceAliases())
            .put(
                "timeline",
                bundle.events().valid().stream()
                    .map(
                        event ->
                            event
                                .json()
                                .without(
                                    "payload",
                                    "signature",
                                    "signer",
                                    "supersedes",
                                    "prev_event",
                                    "content_sha256",
                                    "schema_version",
                                    "target",
                                    "subject_pith_number"))
                    .toList())
            .build();
    JsonObject frontMatter =
        JsonObject.builder()
            .put("title", paper.title())
            .put("date", paper.submittedAt().toString())
            .put("categories", JsonArray.ofStrings(paper.categories()))
            .put(
                "aliases",
                JsonArray.ofStrings(
                    List.of(
                        "/pith/" + id.shortForm() + "/",
                        "/arxiv/" + paper.source().arxivId() + "/")))
            .put("params", params)
            .build();
    put(
        site.resolve("content/pith/" + id + ".md"),
        (JsonWriter.text(frontMatter) + "\n").getBytes(UTF_8));
    put(site.resolve("static/" + Layout.bundle(id)), bundle.bytes());
    put(site.resolve("static/" + Layout.wellKnownBundle(id)), bundle.bytes());
    put(site.resolve("static/" + Layout.state(id)), bundle.stateBytes());
  }

  private static void put(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(Paths.parent(file));
    Files.write(file, bytes);
  }
}
