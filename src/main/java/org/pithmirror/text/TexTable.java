package org.pithmirror.text;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.pithmirror.json.JsonObject;

/** The rules of {@code tex.json}, which the site's scripts read too. */
final class TexTable {
  static final JsonObject JSON = SharedTable.TEX.json();

  /** Commands that LaTeX knows in a formula, with their characters. */
  static final Map<String, String> SYMBOLS = map(JSON.object("symbols"));

  /** Commands for characters in running text. */
  static final Map<String, String> SIGNS = map(JSON.object("signs"));

  /** Common commands that KaTeX lacks, in terms that it has. */
  static final Map<String, String> MACROS = map(JSON.object("macros"));

  /** What LaTeX accepts with no packages but amsmath and amssymb. */
  static final JsonObject LATEX = JSON.object("latex");

  private TexTable() {}

  /** In the table's order. */
  static Map<String, String> map(JsonObject table) {
    Map<String, String> map = new LinkedHashMap<>();
    table.keys().forEach(key -> map.put(key, table.text(key)));
    return map;
  }

  static Set<String> latex(String kind) {
    return Set.copyOf(LATEX.strings(kind));
  }
}
