package org.pithmirror.source;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.core5.net.InetAddressUtils;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.io.CannotRunException;

/**
 * The usual proxy settings: {@code https_proxy} and its kin in either case, or else Java's own
 * properties.
 */
record Proxies(Map<String, String> environment) {
  Optional<URI> proxyFor(URI target) {
    String setting =
        variable(target.getScheme().toLowerCase(Locale.ROOT) + "_proxy")
            .or(() -> variable("all_proxy"))
            .orElse("");
    if (setting.isEmpty()) {
      return ProxySelector.getDefault().select(target).stream()
          .filter(proxy -> proxy.type() == Proxy.Type.HTTP)
          .findFirst()
          .map(proxy -> (InetSocketAddress) proxy.address())
          .map(address -> parse(address.getHostString() + ":" + address.getPort()));
    }
    return isExempt(target) ? Optional.empty() : Optional.of(parse(setting));
  }

  private boolean isExempt(URI target) {
    String host = target.getHost().toLowerCase(Locale.ROOT);
    return Pattern.compile("[,\\s]+")
        .splitAsStream(variable("no_proxy").orElse("").toLowerCase(Locale.ROOT))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
        .anyMatch(
            entry ->
                entry.equals("*")
                    || host.equals(entry)
                    || host.equals("[" + entry + "]")
                    || host.endsWith("." + entry)
                    || entry.equals(host + ":" + target.getPort())
                    || isInRange(host, entry));
  }

  /** As in curl, a CIDR range matches only a host that is written as an address. */
  private static boolean isInRange(String host, String range) {
    String[] parts = range.split("/", -1);
    if (parts.length != 2 || !parts[1].matches("\\d{1,3}")) {
      return false;
    }
    byte[] address = literal(host);
    byte[] network = literal(parts[0]);
    int freeBits = 8 * address.length - Integer.parseInt(parts[1]);
    return address.length > 0
        && address.length == network.length
        && freeBits >= 0
        && new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength() <= freeBits;
  }

  /** Empty for a name, which is never looked up. */
  private static byte[] literal(String host) {
    String bare = host.replace("[", "").replace("]", "");
    try {
      return InetAddressUtils.isIPv4(bare) || InetAddressUtils.isIPv6(bare)
          ? InetAddress.getByName(bare).getAddress()
          : new byte[0];
    } catch (UnknownHostException malformed) {
      return new byte[0];
    }
  }

  private Optional<String> variable(String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT))
        .map(key -> environment.getOrDefault(key, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** The setting may hold a password, so no message repeats it. */
  private static URI parse(String setting) {
    String advice =
        "The proxy setting is not an http(s) address. Set https_proxy and http_proxy like"
            + " http://proxy.example:3128, or unset them.";
    try {
      URI proxy = new URI(setting.contains("://") ? setting : "http://" + setting);
      if (!BaseUrl.isWeb(proxy)) {
        throw new CannotRunException(advice);
      }
      return proxy;
    } catch (URISyntaxException e) {
      throw new CannotRunException(advice, e);
    }
  }
}
