package org.pithmirror.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Sha256;

/**
 * The public half of the key with which an operator signs the journal. It vouches for no document.
 */
public final class OperatorKey {
  public static final String FILE = "key.pem";

  private final Ed25519PublicKeyParameters key;

  private OperatorKey(Ed25519PublicKeyParameters key) {
    this.key = key;
  }

  /** The private half. */
  public static final class Signer {
    private final Ed25519PrivateKeyParameters secret;
    private final OperatorKey key;

    private Signer(Ed25519PrivateKeyParameters secret) {
      this.secret = secret;
      this.key = new OperatorKey(secret.generatePublicKey());
    }

    /** Reads what {@code openssl genpkey -algorithm ed25519} writes. */
    public static Optional<Signer> parse(String pem) {
      return read(pem, PrivateKeyFactory::createKey) instanceof Ed25519PrivateKeyParameters secret
          ? Optional.of(new Signer(secret))
          : Optional.empty();
    }

    public OperatorKey key() {
      return key;
    }

    byte[] sign(byte[] message) {
      byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
      secret.sign(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
      return signature;
    }
  }

  /** Reads what {@code openssl pkey -pubout} writes. */
  public static Optional<OperatorKey> parse(String pem) {
    return read(pem, PublicKeyFactory::createKey) instanceof Ed25519PublicKeyParameters key
        ? Optional.of(new OperatorKey(key))
        : Optional.empty();
  }

  public boolean signed(byte[] message, byte[] signature) {
    return signature.length == Ed25519.SIGNATURE_SIZE
        && key.verify(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, signature, 0);
  }

  public String fingerprint() {
    return Sha256.of(key.getEncoded()).hex().substring(0, 32);
  }

  byte[] pem() {
    try {
      String base64 =
          Base64.getEncoder()
              .encodeToString(
                  SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(key).getEncoded());
      return ("-----BEGIN PUBLIC KEY-----\n" + base64 + "\n-----END PUBLIC KEY-----\n")
          .getBytes(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Decoder {
    AsymmetricKeyParameter decode(byte[] der) throws IOException;
  }

  private static @Nullable AsymmetricKeyParameter read(String pem, Decoder decoder) {
    try (PemReader reader = new PemReader(new StringReader(pem.strip()))) {
      PemObject block = reader.readPemObject();
      return block == null ? null : decoder.decode(block.getContent());
    } catch (IOException | RuntimeException notAKey) {
      return null;
    }
  }
}
