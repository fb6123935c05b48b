package org.pithmirror.source;

import java.io.IOException;
import org.apache.hc.core5.http.HttpHost;

/** The request got no further than the proxy, so nothing is known of the host. */
final class ProxyException extends IOException {
  private static final long serialVersionUID = 1;

  ProxyException(HttpHost proxy, int status) {
    super(
        "the proxy "
            + proxy.toHostString()
            + (status == 401 || status == 407
                ? " needs a valid user name and password in its address"
                : " would not connect to the host")
            + " (HTTP "
            + status
            + ")");
  }

  ProxyException(HttpHost proxy, IOException unreachable) {
    super("the proxy " + proxy.toHostString() + " cannot be reached", unreachable);
  }
}
