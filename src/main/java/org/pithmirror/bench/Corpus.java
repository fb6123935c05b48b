package org.pithmirror.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.json.JsonWriter;

/**
 * A seeded corpus of invented papers. Word frequencies fall off as in real text, so that the search
 * index is of a realistic size.
 */
public final class Corpus {
  private static final int VOCABULARY = 60_000;
  private static final int MONTHS = 132;
  private static final List<String> ARCHIVES = List.of("cs", "math", "physics", "stat");

  private final SyntheticRegistry registry = new SyntheticRegistry("benchmark-only");
  private final String[] vocabulary = new String[VOCABULARY];

  public Corpus() {
    SplittableRandom random = new SplittableRandom(1);
    Arrays.setAll(vocabulary, rank -> inventWord(random));
  }

  public SyntheticRegistry registry() {
    return registry;
  }

  public Paper paper(int index) {
    SplittableRandom random = new SplittableRandom(index + 2L);
    YearMonth month = YearMonth.of(2015, 1).plusMonths(index % MONTHS);
    String arxivId =
        String.format(
            Locale.ROOT,
            "%02d%02d.%05d",
            month.getYear() % 100,
            month.getMonthValue(),
            index / MONTHS);
    String title =
        capitalise(words(random, random.nextInt(5, 14)))
            + (index % 10 == 0 ? " for $x^2 \\le n$" : "");
    String authors =
        IntStream.range(0, random.nextInt(1, 9))
            .mapToObj(
                i ->
                    capitalise(words(random, 1))
                        + " "
                        + capitalise(vocabulary[random.nextInt(VOCABULARY)]))
            .sorted()
            .collect(Collectors.joining(", "));
    String category =
        ARCHIVES.get(random.nextInt(ARCHIVES.size())) + ".X" + (char) ('A' + random.nextInt(8));
    Instant submitted =
        month
            .atDay(1)
            .atStartOfDay()
            .toInstant(ZoneOffset.UTC)
            .plusSeconds(random.nextInt(28 * 86_400));
    return new Paper(
        arxivId,
        1,
        title,
        authors,
        words(random, 130).substring(0, 600),
        List.of(category),
        submitted.toString());
  }

  /** Writes the bundles numbered from {@code first}. */
  public void write(Path folder, int first, int count, Progress progress) throws IOException {
    Files.createDirectories(folder);
    try (Progress.Task task = progress.start("Signing", count)) {
      Parallel.indices(
          count,
          Parallel.cores(),
          offset -> {
            Paper paper = paper(first + offset);
            Path file = folder.resolve(paper.arxivId() + ".json");
            try {
              Files.write(
                  file,
                  JsonWriter.compact(
                      registry.bundle(paper, "2026-08-01T00:00:00Z", "https://registry.invalid")));
            } catch (IOException e) {
              throw CannotRunException.io("write", file, e);
            }
            task.step();
          });
    }
  }

  /** A rank that is uniform in its logarithm gives each word a frequency near 1 / (rank + 3). */
  private String words(SplittableRandom random, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> vocabulary[(int) (3 * Math.pow((VOCABULARY + 2) / 3.0, random.nextDouble())) - 3])
        .collect(Collectors.joining(" "));
  }

  private static String inventWord(SplittableRandom random) {
    StringBuilder word = new StringBuilder();
    for (int i = 0, length = random.nextInt(4, 10); i < length; i++) {
      String letters = i % 2 == 0 ? "bcdfglmnpqrstvw" : "aeiouy";
      word.append(letters.charAt(random.nextInt(letters.length())));
    }
    return word.toString();
  }

  private static String capitalise(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
