package org.pithmirror.journal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Sha256;

/**
 * The latest entry that was seen in another mirror's journal.
 *
 * @param signer the fingerprint of the key whose signature on it held, or empty
 * @param seen when it was last found to be the latest; absent where an earlier release saw it
 */
public record Witnessed(
    String url,
    int sequence,
    Sha256 sha256,
    @JsonProperty("key_fingerprint") @JsonInclude(JsonInclude.Include.NON_EMPTY) String signer,
    @JsonFormat(shape = JsonFormat.Shape.STRING) @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable Instant seen) {
  public Witnessed {
    requireNonNull(sha256);
    // A fingerprint becomes part of a file's name.
    if (sequence < 1 || sequence > JournalHead.LAST || !signer.matches("([0-9a-f]{32})?")) {
      throw new IllegalArgumentException("no entry has that number or key");
    }
  }

  public JournalHead head() {
    return new JournalHead(sequence, sha256);
  }
}
