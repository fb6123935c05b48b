package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.MockHost.answer;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.bench.Paper;
import org.pithmirror.bench.SyntheticRegistry;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.PithId;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Workspace;

/** A mirror, with a registry and an arXiv on loopback. It knows no other address. */
abstract class ArxivFixture {
  static final String IN_ORDER = "Zoe Quill and Abel Moss";
  static final String UNKNOWN = oai("<error code=\"idDoesNotExist\">No such item</error>");

  Workspace mine;
  MockHost registry;
  MockHost arxiv;
  final List<String> asked = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    mine = new Workspace(home.resolve("mine"));
    registry = new MockHost(home.resolve("nothing"));
    arxiv = new MockHost(home.resolve("nothing"));
    describe();
    configure("");
  }

  @AfterEach
  void stop() {
    registry.close();
    arxiv.close();
  }

  void configure(String yaml) throws IOException {
    mine.configure(
        "registry: %s\narxiv: %s/oai\nnetwork: {retries: 1, rate: 1000}\n%s"
            .formatted(registry.url(), arxiv.url(), yaml));
  }

  static Paper paper(int n, int version) {
    return paper(String.format(Locale.ROOT, "2401.%05d", n), version, "cs.DC");
  }

  static Paper paper(String arxivId, int version, String... categories) {
    return new Paper(
        arxivId,
        version,
        "On Schr\\\"odinger's $x<y$",
        "Abel Moss, Zoe Quill",
        "We show $a<b$ in version " + version + " of " + arxivId + ".",
        List.of(categories),
        "2023-12-31T23:04:05Z");
  }

  JsonObject signed(Paper paper) {
    return REGISTRY.bundle(paper, EARLY, registry.url());
  }

  void hold(Paper... papers) throws IOException {
    for (Paper paper : papers) {
      mine.put(id(signed(paper)) + ".bundle.json", signed(paper));
    }
  }

  void serve(Paper... papers) {
    for (Paper paper : papers) {
      registry.on(bundlePath(signed(paper)), answer(200, signed(paper)));
    }
  }

  /** Makes arXiv answer for these papers, and for no other. */
  void describe(Paper... papers) {
    arxiv.on(
        "oai",
        exchange -> {
          if (exchange.getRequestURI().getQuery().startsWith("verb=ListRecords")) {
            answer(200, oai("<error code='noRecordsMatch'/>")).handle(exchange);
            return;
          }
          String wanted =
              exchange
                  .getRequestURI()
                  .getQuery()
                  .replaceFirst(
                      "^verb=GetRecord&identifier=oai:arXiv.org:(.*)&metadataPrefix=arXivRaw$",
                      "$1");
          asked.add(wanted);
          answer(
                  200,
                  Stream.of(papers)
                      .filter(paper -> paper.arxivId().equals(wanted))
                      .map(paper -> oai("<GetRecord>" + record(paper) + "</GetRecord>"))
                      .findFirst()
                      .orElse(UNKNOWN))
              .handle(exchange);
        });
  }

  Path fileOf(Paper paper) {
    return mine.input.resolve(id(signed(paper)) + ".arxiv.json");
  }

  void assertEnriched(String authors, Paper... papers) {
    for (Paper paper : papers) {
      assertThat(fileOf(paper))
          .hasBinaryContent(
              new ArxivFile(new PithId(id(signed(paper))), paper.excerpt(), authors).bytes());
    }
  }

  String snapshot(Object... lines) throws IOException {
    return mine.write("snapshot.json", lines(lines)).toString();
  }

  static String lines(Object... lines) {
    return Stream.of(lines)
        .map(line -> (line instanceof Paper paper ? row(paper) : line) + "\n")
        .collect(Collectors.joining());
  }

  static JsonObject row(Paper paper) {
    return JsonObject.builder()
        .put("id", paper.arxivId())
        .put("authors", IN_ORDER.replace(" and", "\n  and"))
        .put("title", paper.title().replace(" $", "\n  $"))
        .put("categories", String.join(" ", paper.categories()))
        .put("license", licence(paper))
        .put("abstract", "  " + paper.excerpt().replace(" in ", "\nin ") + "\n")
        .put(
            "versions",
            IntStream.rangeClosed(1, paper.version())
                .mapToObj(
                    n -> JsonObject.EMPTY.with("version", "v" + n).with("created", date(paper, n)))
                .toList())
        .build();
  }

  static String record(Paper paper) {
    return """
    <record><header><identifier>oai:arXiv.org:%1$s</identifier></header><metadata>
    <arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/"><id>%1$s</id>%2$s<title>%3$s</title>
    <authors>%4$s</authors><categories>%5$s</categories><license>%6$s</license>
    <abstract>  %7$s
    </abstract></arXivRaw></metadata></record>
    """
        .formatted(
            paper.arxivId(),
            IntStream.rangeClosed(1, paper.version())
                .mapToObj(
                    n ->
                        "<version version='v%s'><date>%s</date><size>1kb</size></version>"
                            .formatted(n, date(paper, n)))
                .collect(Collectors.joining()),
            paper.title().replace("<", "&lt;"),
            IN_ORDER,
            String.join(" ", paper.categories()),
            licence(paper),
            paper.excerpt().replace("<", "&lt;"));
  }

  static String oai(String content) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        + "<OAI-PMH xmlns=\"http://www.openarchives.org/OAI/2.0/\">"
        + content
        + "</OAI-PMH>";
  }

  private static String licence(Paper paper) {
    return SyntheticRegistry.canonicalRecord(paper).object("metadata").text("license");
  }

  private static String date(Paper paper, int version) {
    return DateTimeFormatter.RFC_1123_DATE_TIME.format(
        Instant.parse(paper.submittedAt()).atZone(ZoneOffset.UTC).plusDays(version - 1L));
  }
}
