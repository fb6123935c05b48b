package org.pithmirror.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.bouncycastle.util.encoders.Base32;
import org.jspecify.annotations.Nullable;

/** The 26 base32 characters that end a Pith Number. Safe as a path segment. */
public record PithId(@JsonValue String text) implements Comparable<PithId> {
  public static final int LENGTH = 26;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public PithId {
    if (!isValid(text)) {
      throw new IllegalArgumentException("not a Pith ID: " + text);
    }
  }

  public static PithId of(Sha256 digest) {
    return new PithId(Base32.toBase32String(digest.bytes()).substring(0, LENGTH));
  }

  public static boolean isValid(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (digit(text.charAt(i)) < 0) {
        return false;
      }
    }
    return text.length() == LENGTH;
  }

  /**
   * The first bits, at most 40, of an ID or a short form, with characters valued in ASCII order so
   * that numbers sort as IDs do.
   */
  public static long leadingBits(String idOrShortForm, int count) {
    long bits = 0;
    for (int i = 0; i < 8; i++) {
      bits = (bits << 5) | digit(idOrShortForm.charAt(i));
    }
    return bits >>> (40 - count);
  }

  public String shortForm() {
    return text.substring(0, 8);
  }

  public String number(int year) {
    return "pith:" + year + ":" + text;
  }

  @Override
  public int compareTo(PithId other) {
    return text.compareTo(other.text);
  }

  // Written out because a record's generated methods link slowly, and IDs are keys on every run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PithId that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }

  private static int digit(char character) {
    if (character >= 'A' && character <= 'Z') {
      return character - 'A' + 6;
    }
    return character >= '2' && character <= '7' ? character - '2' : -1;
  }
}
