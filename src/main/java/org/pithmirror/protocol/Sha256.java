package org.pithmirror.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonWriter;

/** A SHA-256 digest, as 64 hexadecimal digits in lower case. */
public record Sha256(@JsonValue String hex) implements Comparable<Sha256> {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Sha256 {
    if (!isDigest(hex)) {
      throw new IllegalArgumentException("not a SHA-256: " + hex);
    }
    hex = hex.toLowerCase(Locale.ROOT);
  }

  public static Sha256 of(byte[] bytes) {
    return fromBytes(DigestUtils.sha256(bytes));
  }

  /** The digest of a value's canonical JSON. */
  public static Sha256 ofJson(Json value) {
    MessageDigest engine = DigestUtils.getSha256Digest();
    JsonWriter.digest(value, engine);
    return fromBytes(engine.digest());
  }

  public static Optional<Sha256> parse(String hex) {
    return isDigest(hex) ? Optional.of(new Sha256(hex)) : Optional.empty();
  }

  public byte[] bytes() {
    return HexFormat.of().parseHex(hex);
  }

  /** Enough of it to tell that something changed, and never to trust it. */
  public long fingerprint() {
    return HexFormat.fromHexDigitsToLong(hex, 0, 16);
  }

  @Override
  public int compareTo(Sha256 other) {
    return hex.compareTo(other.hex);
  }

  @Override
  public String toString() {
    return hex;
  }

  private static boolean isDigest(String hex) {
    for (int i = 0; i < hex.length(); i++) {
      if (!HexFormat.isHexDigit(hex.charAt(i))) {
        return false;
      }
    }
    return hex.length() == 64;
  }

  /** The first 64 bits of the digest of a text, as a name for it where little room is. */
  static String shortOf(String text) {
    return of(text.getBytes(UTF_8)).hex.substring(0, 16);
  }

  private static Sha256 fromBytes(byte[] bytes) {
    return new Sha256(Hex.encodeHexString(bytes));
  }
}
