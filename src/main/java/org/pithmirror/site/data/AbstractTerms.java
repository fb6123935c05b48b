package org.pithmirror.site.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.pithmirror.format.SearchShape;
import org.pithmirror.text.SharedTable;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Words;

/**
 * The terms of an abstract: the stems of its words, less the commonest, and those of two pieces
 * that are joined, as in "NA48" and "non-linear". The site's {@code abstracts.js} finds a query's
 * in the same way, and both run the same test vectors.
 */
final class AbstractTerms {
  private static final String[] ENDINGS = {"ing", "ed", "e"};

  private static final int[] UNINDEXED =
      SharedTable.SEARCH.json().strings("unindexed").stream()
          .mapToInt(word -> SearchShape.hash(stem(word)))
          .sorted()
          .toArray();

  private final IntStream.Builder hashes = IntStream.builder();

  /** The piece that the next one joins, or empty. */
  private String previous = "";

  private AbstractTerms() {}

  /** Ascending, and each once. */
  static int[] hashes(String tex) {
    AbstractTerms terms = new AbstractTerms();
    terms.read(Words.unaccented(tex.indexOf('\\') < 0 ? tex : Tex.toUnicode(tex)).toCharArray());
    int[] all = terms.hashes.build().toArray();
    Arrays.sort(all);
    int count = 0;
    for (int hash : all) {
      if ((count == 0 || all[count - 1] != hash) && Arrays.binarySearch(UNINDEXED, hash) < 0) {
        all[count++] = hash;
      }
    }
    return Arrays.copyOf(all, count);
  }

  /** Nearly every word is of plain letters alone, and needs no pattern to cut it. */
  private void read(char[] text) {
    for (int i = 0; i < text.length; i++) {
      int start = i;
      boolean isPlain = true;
      for (; i < text.length && isInWord(text[i]); i++) {
        isPlain &= text[i] > '9' && text[i] < 0x80;
        if (text[i] >= 'A' && text[i] <= 'Z') {
          text[i] = Character.toLowerCase(text[i]);
        }
      }
      String word = new String(text, start, i - start);
      if (!isPlain) {
        TextTerms.eachPiece(word, this::addJoined);
      } else if (!word.isEmpty()) {
        addJoined(word);
      }
      if (word.isEmpty() || i == text.length || text[i] != '-') {
        previous = "";
      }
    }
  }

  private static boolean isInWord(char next) {
    return Character.isLetterOrDigit(next) || Character.isSurrogate(next);
  }

  private void addJoined(String piece) {
    if (!previous.isEmpty()) {
      add(previous + piece);
    }
    previous = piece.charAt(0) >= 'a' && piece.charAt(0) <= 'z' ? piece : "";
    add(piece);
  }

  /** A lone letter or a number under 100 says nothing, unlike a Chinese character. */
  private void add(String piece) {
    if (piece.length() >= (piece.charAt(0) <= '9' ? 3 : piece.charAt(0) < 0x80 ? 2 : 1)) {
      hashes.add(SearchShape.hash(stem(piece)));
    }
  }

  /** Cuts off the endings of English plurals and participles. */
  private static String stem(String word) {
    if (word.length() < 4) {
      return word;
    }
    if (word.length() > 4 && (word.endsWith("ies") || word.endsWith("ied"))) {
      return word.substring(0, word.length() - 3) + "y";
    }
    int end = word.endsWith("s") && !word.endsWith("ss") ? word.length() - 1 : word.length();
    for (String ending : ENDINGS) {
      if (end - ending.length() >= 3 && word.startsWith(ending, end - ending.length())) {
        return word.substring(0, end - ending.length());
      }
    }
    return word.substring(0, end);
  }
}
