package org.pithmirror.site.theme;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.format.Layout;

/**
 * Makes each link to a folder of the mirror end in {@code index.html}. It works on rendered pages,
 * and so covers an operator's templates and Markdown. Text is never touched, as its {@code <} is
 * escaped.
 */
final class FileLinks {
  private static final Pattern TAG = Pattern.compile("(?i)<(a|area|form|link|meta)\\s[^<>]*+>");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([\\w:-]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s>]++))");
  private static final Pattern REFRESH = Pattern.compile("(?i)\\d+; ?url=");
  private static final Pattern ELSEWHERE = Pattern.compile("[^/?#]*:|//");
  private static final Pattern ROOT_ELEMENT = Pattern.compile("(?i)<html(?=[\\s>])");

  private final Optional<BaseUrl> base;

  FileLinks(Optional<BaseUrl> base) {
    this.base = base;
  }

  /** Also marks the page, so that scripts write their links in the same way. */
  String apply(String page) {
    return TAG.matcher(ROOT_ELEMENT.matcher(page).replaceFirst("$0 data-links=\"files\""))
        .replaceAll(tag -> Matcher.quoteReplacement(rewriteTag(tag.group())));
  }

  private String rewriteTag(String tag) {
    return ATTRIBUTE
        .matcher(tag)
        .replaceAll(attribute -> Matcher.quoteReplacement(rewriteAttribute(tag, attribute)));
  }

  private String rewriteAttribute(String tag, MatchResult attribute) {
    int value = attribute.start(2) >= 0 ? 2 : attribute.start(3) >= 0 ? 3 : 4;
    String url = attribute.group(value);
    String name = attribute.group(1).toLowerCase(Locale.ROOT);
    boolean isLink = name.equals("href") || name.equals("action");
    if (name.equals("content")) {
      Matcher refresh = REFRESH.matcher(url);
      boolean redirects = tag.contains("http-equiv") && refresh.lookingAt();
      isLink = redirects || tag.contains("property=\"og:url\"");
      url = redirects ? url.substring(refresh.end()) : url;
    }
    String path = url.replaceFirst("(?s)[?#].*", "");
    if (!isLink || !isOwnFolder(path)) {
      return attribute.group();
    }
    int end = attribute.end(value) - url.length() + path.length();
    return tag.substring(attribute.start(), end)
        + Layout.INDEX
        + tag.substring(end, attribute.end());
  }

  private boolean isOwnFolder(String path) {
    if (!path.endsWith("/")) {
      return false;
    }
    if (ELSEWHERE.matcher(path).lookingAt()) {
      return base.filter(own -> path.startsWith(own.resolve(""))).isPresent();
    }
    return !path.startsWith("/") || path.startsWith(base.map(BaseUrl::path).orElse("") + "/");
  }
}
