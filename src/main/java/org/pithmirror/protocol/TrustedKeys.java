package org.pithmirror.protocol;

import java.util.List;
import java.util.Optional;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;

/** The operator's keys: the only source of trust. */
record TrustedKeys(List<SigningKey> keys) {
  Optional<SigningKey> byFingerprint(String fingerprint) {
    for (SigningKey key : keys) {
      if (key.fingerprint().equals(fingerprint)) {
        return Optional.of(key);
      }
    }
    return Optional.empty();
  }

  /** The operator's entry for a key, which has the operator's name for it. */
  Optional<SigningKey> matching(SigningKey key) {
    return byFingerprint(key.fingerprint()).filter(ours -> ours.base64().equals(key.base64()));
  }

  /**
   * The trusted key that made this signature. The block's fingerprint is unsigned, so it only picks
   * the key to try first and the wording of a failure.
   */
  SigningKey signerOf(JsonObject block, Sha256 digest, String what, Code bad, Code untrusted)
      throws RejectionException {
    byte[] signature = Fields.signature(block, what);
    Optional<SigningKey> named = byFingerprint(block.text("public_key_fingerprint"));
    if (named.isPresent() && named.get().signed(digest, signature)) {
      return named.get();
    }
    for (SigningKey key : keys) {
      if (key.signed(digest, signature)) {
        return key;
      }
    }
    if (named.isPresent()) {
      throw new RejectionException(
          bad, what + " does not verify under the key that it names, " + named.get().name());
    }
    throw new RejectionException(
        untrusted,
        what
            + " was made by no trusted key; it names the fingerprint "
            + Problem.quote(block.getOrNull("public_key_fingerprint")));
  }

  SigningKey signerOfReceipt(JsonObject receipt, CanonicalRecord canonical)
      throws RejectionException {
    Fields.requireAgreement(
        receipt,
        "the receipt's ",
        "canonical_sha256",
        new JsonString(canonical.digest().hex()),
        Code.BAD_RECEIPT);
    return signerOf(
        receipt, canonical.digest(), "the receipt", Code.BAD_RECEIPT, Code.UNTRUSTED_RECEIPT);
  }
}
