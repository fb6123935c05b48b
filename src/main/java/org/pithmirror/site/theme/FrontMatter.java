package org.pithmirror.site.theme;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The block of YAML or TOML that other generators put above a Markdown page. */
final class FrontMatter {
  /** A first line of the form {@code key:} tells the block from text between two rules. */
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?ms)\\A\\s*+(---|\\+\\+\\+) *\\n"
              + "(?=(?:#[^\\n"
              + "]*\\n"
              + "|\\n"
              + ")*+(?:[\\w-]+ *[:=]|\\1))(.*?)^(?:\\1|\\.\\.\\.) *$\\n"
              + "?");

  private static final Pattern TITLE =
      Pattern.compile("(?m)^title *[:=] *([\"']?)([^>|\\s].*?)\\1 *$");

  private FrontMatter() {}

  /** The page without the block. Its {@code title} heads a page that has no heading of its own. */
  static String strip(String source, Predicate<String> hasHeading) {
    Matcher block = BLOCK.matcher(source);
    if (!block.lookingAt()) {
      return source;
    }
    String body = source.substring(block.end());
    Matcher title = TITLE.matcher(block.group(2));
    return title.find() && !hasHeading.test(body) ? "# " + title.group(2) + "\n\n" + body : body;
  }
}
