package org.pithmirror.bibliography;

import java.text.Normalizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Text;

/**
 * One reference of a bibliography, row of a table, or item of a list.
 *
 * @param key its citation key or number, or empty
 * @param identifier present exactly when the kind is {@link Kind#IDENTIFIED}
 * @param title as written, where the format says which part is the title; otherwise empty
 * @param remark for an entry with no identifier, its first words or what is wrong with it
 */
public record ListEntry(
    int line, String key, Kind kind, @Nullable Identifier identifier, String title, String remark) {
  private static final int LONGEST_KEY = 200;
  private static final int LONGEST_REMARK = 300;
  private static final int LONGEST_TITLE = 1000;
  private static final Pattern MARKUP =
      Pattern.compile("(?i)</?(?:i|b|em|sub|sup|sc|scp|span|mml:\\w+)(?: [^<>]{0,200})?>");

  public enum Kind {
    IDENTIFIED,
    /** A work that has no id, such as a book. That is no mistake. */
    WITHOUT_ID,
    /** A line that is no id, in a list of nothing but ids. */
    STRAY,
    UNREADABLE
  }

  public ListEntry {
    key = Text.shorten(Text.clean(key), LONGEST_KEY);
    title = MARKUP.matcher(title).replaceAll("").replace("&nbsp;", " ").replace("&amp;", "&");
    title = Text.shorten(Text.clean(title), LONGEST_TITLE);
    remark = Text.shorten(Text.clean(remark), LONGEST_REMARK);
  }

  static ListEntry of(int line, String key, Identifier identifier, String title) {
    return new ListEntry(line, key, Kind.IDENTIFIED, identifier, title, "");
  }

  static ListEntry lacking(int line, String key, Kind kind, String remark) {
    return new ListEntry(line, key, kind, null, "", remark);
  }

  static ListEntry unreadable(int line, String key, String cause) {
    return lacking(line, key, Kind.UNREADABLE, cause);
  }

  /** Without TeX, or the braces that protect capitals. */
  public String plainTitle() {
    return Normalizer.normalize(Tex.plain(title), Normalizer.Form.NFC);
  }
}
