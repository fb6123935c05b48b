package org.pithmirror.site.theme;

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.cache.StrongCacheStorage;
import freemarker.cache.TemplateLoader;
import freemarker.core.HTMLOutputFormat;
import freemarker.core.ParseException;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Release;
import org.pithmirror.text.Text;

/**
 * Renders the theme's Freemarker templates: escaped by default, blind to the locale, and with no
 * way into Java.
 */
public final class Templates {
  /** Before a name, it gives the built-in template even where the operator has a copy. */
  public static final String BUILT_IN = "built-in/";

  private static final Pattern INDENTATION = Pattern.compile("(?m)^[ \\t]+");
  private static final int USUAL_PAGE_LENGTH = 12 * 1024;

  private final Theme theme;
  private final @Nullable FileLinks links;
  private volatile @Nullable Configuration configuration;

  public Templates(Theme theme, SiteSettings site) {
    this.theme = theme;
    this.links =
        site.links() == SiteSettings.Links.FILES ? new FileLinks(site.publishedAt()) : null;
  }

  /** The components of the record are the template's variables. */
  public byte[] render(String name, Record variables) {
    ByteArrayOutputStream page = new ByteArrayOutputStream(USUAL_PAGE_LENGTH);
    try (Writer text = new BufferedWriter(new OutputStreamWriter(page, UTF_8), 1024)) {
      configuration().getTemplate(name).process(RecordModels.INSTANCE.wrap(variables), text);
    } catch (TemplateException | IOException e) {
      throw explain(name, e);
    } catch (StackOverflowError e) {
      throw error(name, null, "a macro or an include calls itself without end", e);
    }
    return links == null ? page.toByteArray() : links.apply(page.toString(UTF_8)).getBytes(UTF_8);
  }

  /**
   * A template that cannot be loaded may lie at any depth among the causes: Freemarker wraps the
   * failure for an import, and again for each thread that asks after the first.
   */
  private CannotRunException explain(String name, Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CannotRunException unreadable) {
        return unreadable;
      }
      if (cause instanceof ParseException syntax) {
        return error(
            syntax.getTemplateName(), syntax.getLineNumber(), syntax.getEditorMessage(), syntax);
      }
    }
    return failure instanceof TemplateException e
        ? error(
            Objects.requireNonNullElse(e.getTemplateSourceName(), name),
            e.getLineNumber(),
            e.getMessageWithoutStackTop(),
            e)
        : error(name, null, String.valueOf(failure.getMessage()), failure);
  }

  private CannotRunException error(String name, @Nullable Integer line, String cause, Throwable e) {
    String brief =
        Text.shorten(
            Text.clean(
                cause.replaceFirst(
                    "(?s)(\\s*\\[in template|\\n----|\\nThe name was interpreted).*", "")),
            300);
    return new CannotRunException(
        theme.shown(name)
            + (line == null || line < 1 ? "" : ":" + line)
            + ": template error: "
            + brief.replaceFirst("\\.$", "")
            + ". Fix the template, or remove your copy to use the built-in one.",
        e);
  }

  /** Made on first use, as a rebuild that changes no page never needs it. */
  private Configuration configuration() {
    Configuration ready = configuration;
    return ready != null ? ready : configure();
  }

  private synchronized Configuration configure() {
    Configuration made = configuration;
    if (made == null) {
      made = new Configuration(Configuration.VERSION_2_3_34);
      made.setTemplateLoader(new Loader());
      made.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
      made.setCacheStorage(new StrongCacheStorage());
      made.setLocalizedLookup(false);
      made.setOutputFormat(HTMLOutputFormat.INSTANCE);
      made.setDefaultEncoding("UTF-8");
      made.setOutputEncoding("UTF-8");
      made.setLocale(Locale.US);
      made.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
      made.setNumberFormat("c");
      made.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
      made.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
      made.setLogTemplateExceptions(false);
      configuration = made;
    }
    return made;
  }

  /** Drops indentation, which would otherwise be published once for every record. */
  private final class Loader implements TemplateLoader {
    @Override
    public @Nullable Object findTemplateSource(String name) {
      return theme.isTemplate(name) || isBuiltIn(name) ? name : null;
    }

    @Override
    public long getLastModified(Object source) {
      return 0;
    }

    @Override
    public Reader getReader(Object source, String encoding) {
      String name = (String) source;
      String text =
          isBuiltIn(name)
              ? new String(
                  Release.resource("org/pithmirror/theme/" + name.substring(BUILT_IN.length())),
                  UTF_8)
              : theme.text(name);
      return new StringReader(INDENTATION.matcher(text).replaceAll(""));
    }

    private static boolean isBuiltIn(String name) {
      return name.startsWith(BUILT_IN)
          && Theme.BUILT_IN.contains(name.substring(BUILT_IN.length()));
    }

    @Override
    public void closeTemplateSource(Object source) {}
  }
}
