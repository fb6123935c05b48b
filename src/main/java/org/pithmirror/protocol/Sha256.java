package org.pithmirror.protocol;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonWriter;

/** A SHA-256 digest, held as four words to keep a large catalog small. */
public record Sha256(long a, long b, long c, long d) implements Comparable<Sha256> {
  private static final ThreadLocal<MessageDigest> ENGINE =
      ThreadLocal.withInitial(Sha256::newEngine);

  public static Sha256 of(byte[] bytes) {
    return fromBytes(ENGINE.get().digest(bytes));
  }

  /** The digest of a value's canonical JSON. */
  public static Sha256 ofJson(Json value) {
    MessageDigest engine = ENGINE.get();
    JsonWriter.digest(value, engine);
    return fromBytes(engine.digest());
  }

  public static Optional<Sha256> parse(String hex) {
    return hex.length() == 64 && hex.chars().allMatch(HexFormat::isHexDigit)
        ? Optional.of(fromBytes(HexFormat.of().parseHex(hex)))
        : Optional.empty();
  }

  public byte[] bytes() {
    return ByteBuffer.allocate(32).putLong(a).putLong(b).putLong(c).putLong(d).array();
  }

  public String hex() {
    return HexFormat.of().formatHex(bytes());
  }

  @Override
  public int compareTo(Sha256 other) {
    return Arrays.compareUnsigned(bytes(), other.bytes());
  }

  @Override
  public String toString() {
    return hex();
  }

  private static Sha256 fromBytes(byte[] bytes) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    return new Sha256(words.getLong(), words.getLong(), words.getLong(), words.getLong());
  }

  private static MessageDigest newEngine() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
