package org.pithmirror.protocol;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;

/**
 * What some bytes say that they are about, before any signature is checked. It sorts files, and
 * vouches for nothing.
 *
 * @param canonical absent for an arXiv file. The ID is its digest, so the two belong together even
 *     in a forgery.
 */
public record Claim(PithId id, @Nullable CanonicalRecord canonical) {
  /** Whatever the verifier accepts has a claim, and the same ID. */
  public static Optional<Claim> of(byte[] bytes) {
    return bytes.length > Limits.BYTES ? Optional.empty() : Limits.inTurn(bytes, Claim::read);
  }

  private static Optional<Claim> read(byte[] bytes) {
    try {
      JsonObject start = JsonReader.readUpTo(bytes, "canonical_record");
      if (!start.has("canonical_record")) {
        return ArxivFile.parse(start).map(file -> new Claim(file.id(), null));
      }
      CanonicalRecord canonical = CanonicalRecord.of(start);
      return Optional.of(new Claim(canonical.id(), canonical));
    } catch (JsonException | RejectionException wordedByTheVerifier) {
      return Optional.empty();
    }
  }
}
