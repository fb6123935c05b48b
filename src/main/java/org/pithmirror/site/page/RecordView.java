package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.site.text.Markup;

/** What the resolver page's template sees. Local URLs are relative to that page. */
record RecordView(
    String id,
    String number,
    boolean isBundle,
    String documentUrl,
    String registryUrl,
    PaperView paper,
    List<Link> otherVersions,
    VerdictView verdict,
    @Nullable GraphView graph,
    Citation citation,
    List<String> aliases,
    List<Link> downloads,
    List<Link> mirrors,
    Markup canonicalRecord,
    Head head) {

  static RecordView of(Verified document, RecordContext context, Pages pages) {
    Summary summary = document.summary();
    PithId id = summary.id();
    SiteSettings settings = pages.settings();
    String registryUrl = settings.registry().resolve("pith/" + id.text());
    PaperView paper = PaperView.of(document);
    List<Link> downloads = new ArrayList<>();
    if (document instanceof VerifiedBundle) {
      downloads.add(new Link("bundle.json", "bundle.json"));
      downloads.add(new Link("state.json", "state.json"));
      if (settings.files() == SiteSettings.FileSet.FULL) {
        downloads.add(new Link("mirror_hints.json", "mirror_hints.json"));
      }
    }
    if (context.hasRecordFile()) {
      downloads.add(new Link(id.text() + ".json", "../" + id.text() + ".json"));
    }
    List<Link> otherVersions = new ArrayList<>();
    for (RecordContext.Version version : context.versions()) {
      if (!version.id().equals(id)) {
        otherVersions.add(new Link("v" + version.number(), "../" + version.id().text() + "/"));
      }
    }
    return new RecordView(
        id.text(),
        summary.number(),
        document instanceof VerifiedBundle,
        downloads.get(0).url(),
        registryUrl,
        paper,
        otherVersions,
        VerdictView.of(document, context),
        document instanceof VerifiedBundle bundle ? GraphView.of(bundle, context) : null,
        Citation.of(document, paper, registryUrl),
        aliases(id, paper),
        downloads,
        mirrors(document, pages),
        Markup.ofJson(JsonWriter.text(document.canonical().json())),
        Head.of(summary, paper, registryUrl, settings));
  }

  /** Derived from the canonical record, and never read from the document's own list. */
  private static List<String> aliases(PithId id, PaperView paper) {
    List<String> aliases =
        new ArrayList<>(
            List.of(
                "pith:" + id.shortForm(),
                id.text().substring(0, 12),
                id.text().substring(0, 16),
                paper.source()));
    if (!paper.doi().isEmpty()) {
      aliases.add("doi:" + paper.doi());
    }
    return aliases;
  }

  /** The registry, the bundle's signed hints and the operator's peers, each once. */
  private static List<Link> mirrors(Verified document, Pages pages) {
    List<Link> places = new ArrayList<>(List.of(pages.site().registry()));
    if (document instanceof VerifiedBundle bundle) {
      for (Json item : bundle.mirrorHints()) {
        if (item instanceof JsonObject hint
            && !hint.text("base_url").equals(pages.site().registry().url())) {
          places.add(
              Link.external(
                  hint.text("name").isBlank() ? hint.text("base_url") : hint.text("name"),
                  hint.text("base_url")));
        }
      }
    }
    places.addAll(pages.site().peers());
    Set<String> seen = new HashSet<>(Set.of("", pages.site().baseUrl()));
    List<Link> mirrors = new ArrayList<>();
    for (Link place : places) {
      String base =
          place.url().endsWith("/")
              ? place.url().substring(0, place.url().length() - 1)
              : place.url();
      if (seen.add(base)) {
        mirrors.add(new Link(place.label(), base + "/pith/" + document.summary().id().text()));
      }
    }
    return mirrors;
  }
}
