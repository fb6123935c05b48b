package org.pithmirror.bibliography;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Text;

/**
 * How often a title is misjudged, on entries made from arXiv's snapshot in imitation of each
 * exporter. Run it with {@code mvn test -Dtest=TitleMeasurement -Dsnapshot=FILE}.
 */
class TitleMeasurement {
  private static final JsonMapper JSON = new JsonMapper();

  private record Paper(String id, String title) {}

  /** The pattern takes the id and then the title. */
  private record Style(String name, String pattern, UnaryOperator<String> title) {}

  private static final List<Style> STYLES =
      List.of(
          new Style(
              "arXiv",
              "@misc{k, title={%2$s}, eprint={%1$s}, archivePrefix={arXiv}}",
              title -> title),
          new Style(
              "Google Scholar",
              "@article{k, title={%2$s}, journal={arXiv preprint arXiv:%1$s}}",
              title ->
                  escaped(
                      title.toLowerCase(Locale.ROOT),
                      Map.of(
                          '\\',
                          "$\\backslash$",
                          '{',
                          "$\\{$",
                          '}',
                          "$\\}$",
                          '_',
                          "\\_",
                          '^',
                          "\\^{}"))),
          new Style(
              "DBLP",
              "@article{k, title={%2$s}, journal={CoRR}, volume={abs/%1$s}}",
              title ->
                  escaped(
                      title,
                      Map.of(
                          '\\',
                          "{\\textbackslash}",
                          '$',
                          "{\\textdollar}",
                          '{',
                          "\\{",
                          '}',
                          "\\}",
                          '_',
                          "{\\_}",
                          '&',
                          "{\\&}"))),
          new Style(
              "Semantic Scholar",
              "@article{k, title={%2$s}, journal={ArXiv}, volume={abs/%1$s}}",
              title -> Tex.plain(title).replaceFirst(": .*", "")),
          new Style(
              "NASA ADS",
              "@ARTICLE{k, title = \"{%2$s}\", eid = {arXiv:%1$s}}",
              title ->
                  title
                      .replace("$", "")
                      .replaceAll("(\\\\[A-Za-z]{2,})(?![A-Za-z{])", "{\\\\ensuremath{$1}}")
                      .replace("--", "{\\textendash}")),
          new Style(
              "INSPIRE",
              "@article{k, title = \"{%2$s}\", eprint = \"%1$s\"}",
              title -> title.replaceAll("-+>", "\\$\\\\to\\$").replace("\\to ", "\\rightarrow ")),
          new Style(
              "Zotero BibTeX",
              "@misc{k, title = {%2$s}, note = {arXiv:%1$s [physics]}}",
              title ->
                  escaped(
                          title,
                          Map.of(
                              '\\',
                              "{\\textbackslash}",
                              '$',
                              "\\$",
                              '{',
                              "\\{",
                              '}',
                              "\\}",
                              '^',
                              "{\\textasciicircum}",
                              '>',
                              "{\\textgreater}",
                              '<',
                              "{\\textless}",
                              '~',
                              "{\\textasciitilde}"))
                      .replaceAll("(?<= )\\w*[A-Z]\\w*", "{$0}")),
          new Style(
              "Biber",
"""
\\entry{k}{misc}{}
\\field{title}{%2$s}
\\verb{eprint}
\\verb %1$s
\\endverb
\\endentry\
""",
              title -> title),
          new Style(
              "RIS", "TY  - JOUR\nTI  - %2$s\nUR  - http://arxiv.org/abs/%1$s\nER  - ", Tex::plain),
          new Style(
              "CSL-JSON",
              "[{\"type\": \"article\", \"title\": %2$s, \"number\": \"arXiv:%1$s\"}]",
              title -> JSON.valueToTree(Tex.plain(title)).toString()),
          new Style(
              "CSV",
              "Title,Url\n\"%2$s\",http://arxiv.org/abs/%1$s",
              title -> Tex.readable(title).replace("\"", "\"\"")));

  @Test
  void measure() throws IOException {
    List<Paper> papers = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(System.getProperty("snapshot")))) {
      JsonNode row = JSON.readTree(line);
      papers.add(new Paper(row.get("id").asText(), row.get("title").asText()));
    }
    List<Paper> byTitle = papers.stream().sorted(Comparator.comparing(Paper::title)).toList();
    System.out.println(
        "Of "
            + papers.size()
            + ": false mismatches; missed with the next id; missed with the next title");
    for (Style style : STYLES) {
      int wrong = mismatches(style, papers, 0);
      int missed = papers.size() - mismatches(style, papers, 1);
      System.out.println(
          style.name()
              + ": "
              + wrong
              + "; "
              + missed
              + "; "
              + (papers.size() - mismatches(style, byTitle, 1)));
      assertThat(wrong).isLessThan(papers.size() / 200);
      assertThat(missed).isLessThan(papers.size() / 100);
    }
  }

  /** Each paper is cited with the id of the one so many places on. */
  private static int mismatches(Style style, List<Paper> papers, int shift) throws IOException {
    int count = 0;
    for (int i = 0; i < papers.size(); i++) {
      Paper named = papers.get((i + shift) % papers.size());
      String text =
          style
              .pattern()
              .formatted(named.id(), style.title().apply(Text.clean(papers.get(i).title())));
      List<ListEntry> entries = new ArrayList<>();
      Bibliography.read("list", new ByteArrayInputStream(text.getBytes(UTF_8)), entries::add);
      ListEntry entry = entries.get(0);
      if (entry.identifier() == null) {
        System.out.println("Unread: " + text);
      } else if (CitedTitle.of(entry.title())
          .filter(title -> !title.isOf(named.title()))
          .isPresent()) {
        count++;
        if (shift == 0) {
          System.out.println("Misjudged: " + entry.title());
        }
      }
    }
    return count;
  }

  private static String escaped(String title, Map<Character, String> escapes) {
    return title
        .chars()
        .mapToObj(c -> escapes.getOrDefault((char) c, Character.toString(c)))
        .collect(Collectors.joining());
  }
}
