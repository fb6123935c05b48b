package org.pithmirror.testkit;

import java.util.Base64;
import java.util.Map;

/**
 * Key pairs in the PEM forms that OpenSSL writes, made by the JDK and not by the code under test.
 */
public record OperatorKeys(String privatePem, String publicPem) {
  public static OperatorKeys generate() {
    try {
      var pair = java.security.KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
      return new OperatorKeys(
          pem("PRIVATE", pair.getPrivate().getEncoded()),
          pem("PUBLIC", pair.getPublic().getEncoded()));
    } catch (java.security.NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  public Map<String, String> environment() {
    return Map.of("PITH_MIRROR_KEY", privatePem);
  }

  private static String pem(String kind, byte[] der) {
    return "-----BEGIN "
        + kind
        + " KEY-----\n"
        + Base64.getEncoder().encodeToString(der)
        + "\n-----END "
        + kind
        + " KEY-----\n";
  }
}
