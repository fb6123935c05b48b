package org.pithmirror.site.theme;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.text.Markup;
import org.pithmirror.text.Text;

/** One of the operator's pages: {@code pages/NAME.md}, published at {@code NAME/}. */
public record MarkdownPage(String name, String title, String source, String shownAs) {
  private static final String FOLDER = "pages/";
  private static final Pattern HEADING = Pattern.compile("(?m)^# +(.+?)[ #]*$|^(\\S.*)\\n=+ *$");

  /** The site has folders of these names, which another case would clash with on some systems. */
  private static final Set<String> MOVED_ASIDE = Set.of("data", "changes");

  public static List<MarkdownPage> allOf(Theme theme) {
    SortedMap<String, MarkdownPage> pages = new TreeMap<>();
    for (String file : theme.namesUnder(FOLDER)) {
      if (file.toLowerCase(Locale.ROOT).endsWith(".md")) {
        MarkdownPage page = read(theme, file);
        MarkdownPage twin = pages.put(page.name.toLowerCase(Locale.ROOT), page);
        if (twin != null) {
          throw new CannotRunException(
              twin.shownAs + " and " + page.shownAs + " differ only in case. Rename one.");
        }
      }
    }
    return List.copyOf(pages.values());
  }

  private static MarkdownPage read(Theme theme, String file) {
    String name = file.substring(FOLDER.length(), file.length() - ".md".length());
    if (!name.matches("[A-Za-z0-9][\\w-]*(/[A-Za-z0-9][\\w-]*)*")) {
      throw new CannotRunException(
          theme.shown(file)
              + ": a page's name becomes its address. Rename it with only letters, digits, '-' and"
              + " '_'.");
    }
    String top = name.replaceFirst("/.*", "").toLowerCase(Locale.ROOT);
    if (MOVED_ASIDE.contains(top) && !name.startsWith(top)) {
      name = name.replaceFirst("^[^/]+", "$0-page");
    } else if (Layout.RESERVED.contains(top)) {
      throw new CannotRunException(
          theme.shown(file) + ": the site itself uses this name. Rename the page.");
    }
    String source = FrontMatter.strip(theme.text(file), HEADING.asPredicate());
    Matcher heading = HEADING.matcher(source);
    String title =
        heading.find() ? Objects.requireNonNullElse(heading.group(1), heading.group(2)) : name;
    return new MarkdownPage(
        name, Text.clean(title.replaceAll("[*`]", "")), source, theme.shown(file));
  }

  public Markup html(String root) {
    try {
      return new Markup(Markdown.toHtml(source, root));
    } catch (StackOverflowError e) {
      throw new CannotRunException(
          shownAs + ": the Markdown is nested too deeply to render. Flatten its quotes or lists.",
          e);
    }
  }
}
