package org.pithmirror.api;

import org.pithmirror.protocol.SigningKey;

/** An Ed25519 public key that may vouch for documents. */
public final class TrustedKey {
  private final SigningKey key;

  private TrustedKey(SigningKey key) {
    this.key = key;
  }

  /** {@return the key of pith.science that this release was built with} */
  public static TrustedKey registry() {
    return new TrustedKey(SigningKey.registry());
  }

  /**
   * Reads a key as it is written under {@code trusted_keys} in a config.
   *
   * @param name a label for messages; keys are told apart by their bytes
   * @param base64 the key's 32 bytes, as 44 characters of base64
   * @return the key
   * @throws IllegalArgumentException if the text is not an Ed25519 public key
   */
  public static TrustedKey of(String name, String base64) {
    return new TrustedKey(
        SigningKey.parse(name, base64)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "The key " + name + " is not an Ed25519 public key in base64.")));
  }

  /** {@return the first 32 hexadecimal digits of the SHA-256 of the key's bytes} */
  public String fingerprint() {
    return key.fingerprint();
  }

  SigningKey key() {
    return key;
  }
}
