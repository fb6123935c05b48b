package org.pithmirror.source;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.pithmirror.io.CannotRunException;

/** What the failure of a connection means, in words for the operator. */
final class ConnectionFaults {
  private ConnectionFaults() {}

  static boolean isUnreachable(IOException e) {
    return e instanceof ConnectException
        || e instanceof ConnectTimeoutException
        || e instanceof UnknownHostException
        || e instanceof ProxyException;
  }

  /** Unlike a handshake that is cut, this would fail again at another try. */
  static boolean isBadCertificate(IOException e) {
    return e instanceof SSLPeerUnverifiedException || has(e, CertificateException.class);
  }

  static String causeOf(IOException e) {
    if (e instanceof ProxyException) {
      return String.valueOf(e.getMessage());
    }
    if (e instanceof UnknownHostException) {
      return "the host name was not found";
    }
    if (e instanceof ConnectException) {
      return "the host refused the connection";
    }
    if (e instanceof InterruptedIOException) {
      return "the request timed out";
    }
    if (isBadCertificate(e)) {
      return "the host's certificate " + certificateFault(e);
    }
    return (e instanceof SSLException
            ? "the secure connection failed: "
            : "the connection was cut or garbled: ")
        + CannotRunException.causeOf(e);
  }

  private static String certificateFault(IOException e) {
    if (has(e, CertificateExpiredException.class)
        || has(e, CertificateNotYetValidException.class)) {
      return "is not valid at the date that this computer's clock shows";
    }
    if (has(e, CertPathBuilderException.class)) {
      return "is not from an authority that Java trusts (for your own, set"
          + " -Djavax.net.ssl.trustStore)";
    }
    // Java has no type for a wrong name.
    return e instanceof SSLPeerUnverifiedException
            || String.valueOf(e.getMessage()).matches(".*No (name matching|subject alternative).*")
        ? "is for another host"
        : "was refused: " + e.getMessage();
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> cause) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(cause::isInstance);
  }
}
