package org.pithmirror.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.pithmirror.testkit.Documents;

/** What readers might type to find a site's papers, made at random from the rows of its index. */
final class ReaderQueries {
  private static final Pattern FORMULA = Pattern.compile("\\$[^$]*\\$|\\\\[a-zA-Z]+");
  private static final Pattern WORD =
      Pattern.compile("(?<![\\p{L}\\d])[A-Za-z]{4,}(?![\\p{L}\\d])");
  private static final Set<String> NOT_REMEMBERED =
      Set.of("with", "from", "their", "that", "into", "between", "through", "over", "under");
  private static final Pattern PERSON = Pattern.compile("(\\p{Lu})[^,]* (\\p{Lu}[\\p{L}'-]+)(,|$)");

  enum Kind {
    TITLE("The whole title"),
    TYPO("Three title words, one with a typo"),
    NUMBER("Three title words, one in the plural or singular"),
    WRONG_WORD("Three title words and a wrong one"),
    AUTHOR("\"J. Lee et al.\" and a title word"),
    CITATION("An arXiv id inside a pasted citation"),
    TWO_WORDS("Two neighbouring title words"),
    ABSTRACT("Three distinctive words of the abstract"),
    ARXIV_ID("An arXiv id"),
    PITH_ID("A Pith Number");

    final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  /** The paper is named by its arXiv id, since any version of it is an answer. */
  record Query(String text, String paper) {}

  record Row(String id, String title, String authors, String source, String date) {
    String paper() {
      return source.replaceFirst("v\\d+$", "");
    }

    List<String> words() {
      return wordsOf(title);
    }
  }

  final List<Row> rows = new ArrayList<>();
  private final List<Row> askable;
  private final Random random;
  private final Path site;
  private final Map<String, Integer> abstractsWith = new HashMap<>();

  ReaderQueries(Path site, long seed) throws IOException {
    try (Stream<Path> files = Files.list(site.resolve("search/papers"))) {
      for (Path file : files.sorted().toList()) {
        for (JsonNode row : new ObjectMapper().readTree(file.toFile()).get("rows")) {
          rows.add(
              new Row(
                  row.get(0).asText(),
                  row.get(1).asText(),
                  row.get(2).asText(),
                  row.get(3).asText(),
                  row.get(4).asText()));
        }
      }
    }
    askable =
        rows.stream()
            .filter(row -> row.source().startsWith("arXiv:") && row.words().size() >= 3)
            .filter(row -> PERSON.matcher(row.authors()).lookingAt())
            .toList();
    random = new Random(seed);
    this.site = site;
  }

  Query next(Kind kind) {
    Row row = any(askable);
    List<String> words = threeWords(row);
    int chosen = random.nextInt(words.size());
    String text =
        switch (kind) {
          case TITLE -> row.title();
          case TYPO -> replacing(words, chosen, mistyped(words.get(chosen)));
          case NUMBER -> replacing(words, chosen, otherNumber(words.get(chosen)));
          case WRONG_WORD -> replacing(words, chosen, wordNotIn(row) + " " + words.get(chosen));
          case AUTHOR -> firstAuthor(row) + " et al. " + words.get(chosen);
          case CITATION -> citation(row);
          case TWO_WORDS -> neighbours(row.words());
          case ABSTRACT -> String.join(" ", distinctiveWords(row));
          case ARXIV_ID -> row.source();
          case PITH_ID -> "pith:" + row.id();
        };
    return new Query(text, row.paper());
  }

  private <T> T any(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  /** From anywhere in the title, in its order. */
  private List<String> threeWords(Row row) {
    List<String> shuffled = new ArrayList<>(row.words());
    Collections.shuffle(shuffled, random);
    return row.words().stream().filter(shuffled.subList(0, 3)::contains).toList();
  }

  /** Any three that the title lacks and at most one abstract in fifty has, or else the rarest. */
  List<String> distinctiveWords(Row row) {
    if (abstractsWith.isEmpty()) {
      rows.forEach(
          each -> abstractWords(each).forEach(word -> abstractsWith.merge(word, 1, Integer::sum)));
    }
    List<String> words = new ArrayList<>(abstractWords(row));
    words.removeAll(row.words());
    Collections.shuffle(words, random);
    words.sort(Comparator.comparing(word -> Math.max(rows.size() / 50, abstractsWith.get(word))));
    return words.subList(0, Math.min(3, words.size()));
  }

  /** None where the mirror lacks the whole abstract. */
  List<String> abstractWords(Row row) {
    Path file = site.resolve("pith/" + row.id() + "/arxiv.json");
    return Files.exists(file)
        ? wordsOf(Documents.parse(Uncheck.get(() -> Files.readString(file))).text("abstract"))
        : List.of();
  }

  private static List<String> wordsOf(String text) {
    return WORD.matcher(FORMULA.matcher(text).replaceAll(" "))
        .results()
        .map(MatchResult::group)
        .map(word -> word.toLowerCase(Locale.ROOT))
        .filter(word -> !NOT_REMEMBERED.contains(word))
        .distinct()
        .toList();
  }

  private String neighbours(List<String> words) {
    int first = random.nextInt(words.size() - 1);
    return words.get(first) + " " + words.get(first + 1);
  }

  private static String replacing(List<String> words, int index, String text) {
    List<String> changed = new ArrayList<>(words);
    changed.set(index, text);
    return String.join(" ", changed);
  }

  /** A letter dropped, added, changed or swapped with the next, at any place but the very end. */
  private String mistyped(String word) {
    int at = random.nextInt(word.length() - 1);
    char letter = (char) ('a' + random.nextInt(26));
    String typed =
        word.substring(0, at)
            + any(
                List.of(
                    word.substring(at + 1),
                    letter + word.substring(at),
                    letter + word.substring(at + 1),
                    "" + word.charAt(at + 1) + word.charAt(at) + word.substring(at + 2)));
    return typed.equals(word) ? mistyped(word) : typed;
  }

  private static String otherNumber(String word) {
    if (word.matches(".*[^siu]s")) {
      return word.replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh)es$|(?<!s)s$", "");
    }
    return word.matches(".*(s|x|ch|sh)")
        ? word + "es"
        : word.replaceFirst("(?<![aeou])y$", "ie") + "s";
  }

  private String wordNotIn(Row row) {
    String word = any(any(askable).words());
    return row.words().contains(word) ? wordNotIn(row) : word;
  }

  private static String firstAuthor(Row row) {
    MatchResult name = PERSON.matcher(row.authors()).results().findFirst().orElseThrow();
    return name.group(1) + ". " + name.group(2);
  }

  private String citation(Row row) {
    return any(List.of(
            "%s. %s. arXiv preprint %s, %s.",
            "[12] %s, \"%s,\" %s (%s).",
            "%1$s (%4$s). %2$s. Phys. Rev. D 76, 013009, doi:10.1103/PhysRevD.76.013009 [%3$s]."))
        .formatted(row.authors(), row.title(), row.paper(), row.date().substring(0, 4));
  }
}
