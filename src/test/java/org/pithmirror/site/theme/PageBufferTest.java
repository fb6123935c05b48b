package org.pithmirror.site.theme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageBufferTest {
  private static final List<String> PIECES =
      List.of("a", "<p>plain", "\u007f", "\u0080", "\u00e9", "\u2019", "\ud835\udcb3", "\ud835");

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 50, 100_000})
  void aPageIsItsUtf8HoweverItIsCutIntoWrites(int pieces) {
    Random random = new Random(pieces);
    StringBuilder text = new StringBuilder();
    random.ints(pieces, 0, PIECES.size()).forEach(index -> text.append(PIECES.get(index)));
    String whole = text.toString();
    char[] characters = whole.toCharArray();
    PageBuffer page = new PageBuffer();
    for (int start = 0, count; start < whole.length(); start += count) {
      count = Math.min(random.nextInt(12), whole.length() - start);
      if (random.nextBoolean()) {
        page.write(whole, start, count);
      } else {
        page.write(characters, start, count);
      }
    }
    assertThat(page.toBytes()).isEqualTo(whole.getBytes(UTF_8));
  }
}
