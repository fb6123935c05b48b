package org.pithmirror.browser;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.browser.ReaderQueries.Kind;
import org.pithmirror.browser.ReaderQueries.Query;
import org.pithmirror.browser.ReaderQueries.Row;
import org.pithmirror.browser.SearchTrial.Outcome;
import org.pithmirror.publish.PreviewServer;

/**
 * Prints how often a built site's search finds the paper that is meant, and what it loads to do so.
 * {@code docs/developing.md} has the command.
 */
public final class SearchMeasurement {
  private final Map<String, String> paperById;

  SearchMeasurement(ReaderQueries queries) {
    paperById = queries.rows.stream().collect(Collectors.toMap(Row::id, Row::paper));
  }

  /**
   * The queries whose paper is not among the first five results, and the bytes of all, ascending.
   */
  record Tally(List<Query> missed, List<Long> bytes) {
    String cells() {
      return String.format(
          Locale.ROOT,
          " %d of %d | %.0f, %.0f, %.0f |",
          bytes.size() - missed.size(),
          bytes.size(),
          bytes.get(bytes.size() / 2) / 1000.0,
          bytes.get(bytes.size() * 9 / 10) / 1000.0,
          bytes.get(bytes.size() - 1) / 1000.0);
    }
  }

  Tally measure(List<Query> queries, Function<String, Outcome> search) {
    List<Query> missed = new ArrayList<>();
    List<Long> bytes = new ArrayList<>();
    for (Query query : queries) {
      Outcome outcome = search.apply(query.text());
      bytes.add(outcome.bytes());
      if (outcome.ids().stream().limit(5).map(paperById::get).noneMatch(query.paper()::equals)) {
        missed.add(query);
      }
    }
    return new Tally(missed, bytes.stream().sorted().toList());
  }

  /** Takes the site's folder, the queries of each kind, a seed, and optionally some kinds. */
  public static void main(String[] args) throws IOException {
    if (args.length < 3) {
      throw new IllegalArgumentException(
          "Give SITE COUNT SEED, and optionally kinds such as TYPO.");
    }
    Path site = Path.of(args[0]);
    ReaderQueries queries = new ReaderQueries(site, Long.parseLong(args[2]));
    SearchMeasurement measurement = new SearchMeasurement(queries);

    List<Kind> kinds =
        args.length == 3
            ? List.of(Kind.values())
            : Stream.of(args).skip(3).map(Kind::valueOf).toList();
    System.out.println("| Query | Found | kB: median, 90th percentile, most |");
    try (PreviewServer server = new PreviewServer(site, "", 0);
        Browser browser = new Browser()) {
      SearchTrial trial = new SearchTrial(browser, server.url());
      for (Kind kind : kinds) {
        List<Query> asked =
            Stream.generate(() -> queries.next(kind)).limit(Integer.parseInt(args[1])).toList();
        Tally own = measurement.measure(asked, trial::own);
        own.missed()
            .forEach(query -> System.err.println("missed " + query.paper() + ": " + query.text()));
        System.out.println("| " + kind.label + " |" + own.cells());
      }
    }
  }
}
