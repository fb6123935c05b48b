package org.pithmirror.text;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Makes field values that can neither end their entry nor run a command in the reader's LaTeX. */
final class Bibtex {
  private static final String SPECIAL = "&%$#_{}\\^~<>|\"";

  private Bibtex() {}

  /** Loaded by the first text that needs them. */
  private static final class Spellings {
    static final Map<String, String> CHARACTERS = TexTable.map(TexTable.LATEX.object("text"));
    static final Map<String, String> ACCENTS = new HashMap<>();

    static {
      TexTable.SYMBOLS.forEach(
          (name, symbol) -> CHARACTERS.putIfAbsent(symbol, "$\\" + name + "$"));
      TexTable.map(TexTable.JSON.object("accents"))
          .forEach((name, mark) -> ACCENTS.put(mark, name));
    }
  }

  /** In braces, which keep a style from changing its case. */
  static String title(String tex) {
    String value = text(tex);
    // BibTeX takes a group that starts with a command for one letter, and changes its case.
    return (value.startsWith("\\") ? "{{}" : "{") + value + "}";
  }

  /** The text of a box in a formula, where the spaces at its ends count. */
  static String boxed(String tex) {
    return (tex.startsWith(" ") ? " " : "") + text(tex) + (tex.endsWith(" ") ? " " : "");
  }

  private static String text(String tex) {
    List<Tex.Span> spans = Tex.spans(tex);
    boolean keepsBraces = spans.size() > 1 && bracesPair(Tex.join(spans, Bibtex::grouping));
    return Tex.join(
        spans,
        span -> {
          if (span.isFormula()) {
            return FormulaLatex.of(span.text());
          }
          if (span.source().equals("~") && span.text().equals(" ")) {
            return "~";
          }
          return keepsBraces && !grouping(span).isEmpty() ? grouping(span) : escape(span.text());
        });
  }

  /** The brace of a piece that opens or closes a group. */
  private static String grouping(Tex.Span span) {
    return !span.text().isEmpty() && !span.text().equals("√")
        ? ""
        : span.source().contains("{")
            ? "{" + escape(span.text())
            : span.source().equals("}") ? "}" : "";
  }

  /**
   * Accents become braced TeX, which classic BibTeX can sort and abbreviate. What TeX cannot spell,
   * such as Chinese, stays as it is.
   */
  static String escape(String text) {
    return escape(text, UnaryOperator.identity());
  }

  static String escape(String text, UnaryOperator<String> eachCharacter) {
    if (isPlain(text)) {
      return text;
    }
    String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
    StringBuilder value = new StringBuilder();
    for (int start = 0, end; start < composed.length(); start = end) {
      end = composed.offsetByCodePoints(start, 1);
      while (end < composed.length()
          && Spellings.ACCENTS.containsKey(composed.substring(end, end + 1))) {
        end++;
      }
      value.append(eachCharacter.apply(character(composed.substring(start, end))));
    }
    return value.toString();
  }

  private static String character(String character) {
    String spelling = Spellings.CHARACTERS.get(character);
    if (spelling != null || isPlain(character)) {
      return spelling == null ? character : spelling;
    }
    String parts = Normalizer.normalize(character, Normalizer.Form.NFD);
    if (parts.length() > 1 && Formula.isLetter(parts.charAt(0))) {
      return accented(parts);
    }
    String base = parts.substring(0, 1);
    if (Spellings.ACCENTS.containsKey(base)) {
      return "";
    }
    if (parts.length() > 1 && (isPlain(base) || Spellings.CHARACTERS.containsKey(base))) {
      return character(base);
    }
    String compatible = Normalizer.normalize(character, Normalizer.Form.NFKC);
    if (compatible.equals(character)) {
      return character;
    }
    String form = Character.getName(character.codePointAt(0));
    String plain = escape(compatible);
    return form.startsWith("SUPERSCRIPT")
        ? "\\textsuperscript{" + plain + "}"
        : form.startsWith("SUBSCRIPT") ? "\\textsubscript{" + plain + "}" : plain;
  }

  /** A mark that TeX lacks, such as the Vietnamese horn, is left off. */
  private static String accented(String letterAndMarks) {
    String tex = letterAndMarks.substring(0, 1);
    for (int i = 1; i < Math.min(letterAndMarks.length(), 4); i++) {
      String accent = Spellings.ACCENTS.getOrDefault(letterAndMarks.substring(i, i + 1), "");
      String group = tex.startsWith("{") ? tex : "{" + tex + "}";
      if (accent.equals("k")) {
        // LaTeX's default encoding has no ogonek.
        tex = "{\\UseTextAccent{T1}{\\k}" + group + "}";
      } else if (!accent.isEmpty()) {
        tex = "{\\" + accent + (Formula.isLetter(accent.charAt(0)) ? group : tex) + "}";
      }
    }
    return tex;
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (!Formula.isLetter(next) && next != ' ' && (next > '~' || SPECIAL.indexOf(next) >= 0)) {
        return false;
      }
    }
    return true;
  }

  /** BibTeX counts braces even after a backslash. */
  static boolean bracesPair(String text) {
    int depth = 0;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      depth += text.charAt(i) == '{' ? 1 : text.charAt(i) == '}' ? -1 : 0;
    }
    return depth == 0;
  }
}
