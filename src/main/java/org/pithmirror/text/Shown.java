package org.pithmirror.text;

/** How much of a document's text is shown. Each result is still raw TeX. */
public final class Shown {
  private static final int LISTED_TITLE = 400;
  private static final int TITLE = 2_000;
  private static final int ABSTRACT = 20_000;
  private static final int AUTHORS_TEXT = 100_000;

  /** Where the registry cuts an abstract. */
  private static final int EXCERPT = 600;

  private Shown() {}

  public static String listedTitle(String tex) {
    return clip(tex, LISTED_TITLE);
  }

  public static String title(String tex) {
    return clip(tex, TITLE);
  }

  public static String abstractText(String tex) {
    return clip(tex, ABSTRACT);
  }

  public static String authorsText(String tex) {
    return Text.shorten(tex, AUTHORS_TEXT);
  }

  /** Without a formula that the registry's cut left open. */
  public static String excerpt(String tex) {
    return isCut(tex) ? Tex.withoutCutEnd(start(tex, ABSTRACT)) : tex;
  }

  public static boolean isCut(String excerpt) {
    return excerpt.length() >= EXCERPT;
  }

  private static String clip(String tex, int length) {
    return tex.length() <= length ? tex : Tex.withoutCutEnd(start(tex, length)) + "\u2026";
  }

  private static String start(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
  }
}
