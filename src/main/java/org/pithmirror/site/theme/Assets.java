package org.pithmirror.site.theme;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.layout.Layout;
import org.pithmirror.run.Release;
import org.pithmirror.site.Part;
import org.pithmirror.site.text.TexLetters;

/** The files under {@code assets/}: the theme's own, KaTeX, and the TeX tables. */
public final class Assets {
  private static final Pattern FONT = Pattern.compile("url\\((fonts/[\\w-]+\\.woff2)\\)");

  private Assets() {}

  public static List<Part> parts(Theme theme) {
    SortedMap<String, Part> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : theme.namesUnder(Layout.ASSETS)) {
      Part twin =
          parts.put(
              name,
              Part.file(Part.Stage.ASSETS, name, theme.fingerprint(name), () -> theme.bytes(name)));
      if (twin != null) {
        throw new CannotRunException(
            theme.shown(twin.key())
                + " and "
                + theme.shown(name)
                + " differ only in case. Rename one.");
      }
    }
    for (Part part : shipped()) {
      parts.putIfAbsent(part.key(), part);
    }
    return List.copyOf(parts.values());
  }

  private static List<Part> shipped() {
    String webjar = "META-INF/resources/webjars/katex/" + Release.katexVersion() + "/";
    // Every browser that runs the site's scripts reads WOFF2, so the other font formats stay out.
    String css =
        new String(Release.resource(webjar + "dist/katex.min.css"), UTF_8)
            .replaceAll(",url\\([^)]+\\.(woff|ttf)\\) ?format\\([^)]+\\)", "");
    List<Part> parts = new ArrayList<>();
    parts.add(Part.text(Part.Stage.ASSETS, "assets/katex/katex.min.css", css));
    parts.add(copy("assets/katex/katex.min.js", webjar + "dist/katex.min.js"));
    parts.add(copy("assets/katex/LICENSE.txt", webjar + "LICENSE"));
    FONT.matcher(css)
        .results()
        .forEach(
            font ->
                parts.add(copy("assets/katex/" + font.group(1), webjar + "dist/" + font.group(1))));
    byte[] tables = Release.resource(TexLetters.TABLES);
    parts.add(
        Part.file(Part.Stage.ASSETS, "assets/tex.json", Arrays.hashCode(tables), () -> tables));
    // A module, because WebKit fails on concurrent imports of one that awaits a download.
    parts.add(
        Part.text(
            Part.Stage.ASSETS,
            "assets/tex-table.js",
            "export default " + new String(tables, UTF_8)));
    return parts;
  }

  private static Part copy(String path, String resource) {
    return Part.file(
        Part.Stage.ASSETS, path, Fingerprint.of(resource), () -> Release.resource(resource));
  }
}
