package org.pithmirror.source;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.hc.client5.http.DnsResolver;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.io.TransferException;

/**
 * Where a request may go. A hint or a redirect must not turn this program against the operator's
 * own network.
 */
final class AddressPolicy implements DnsResolver {
  private final Set<String> namedHosts;
  private final Set<String> proxyHosts = ConcurrentHashMap.newKeySet();

  AddressPolicy(Collection<String> namedHosts) {
    this.namedHosts = namedHosts.stream().map(AddressPolicy::normal).collect(Collectors.toSet());
  }

  /** Thrown where a name leads to an address that may not be used. */
  static final class RefusedException extends UnknownHostException {
    private static final long serialVersionUID = 1;

    RefusedException(String host) {
      super(host + " is a loopback or private address that you did not name");
    }
  }

  /** The next address, if a redirect or a hint may lead there. */
  static URI step(URI from, URI to) throws TransferException {
    if (!BaseUrl.isWeb(to) || to.getRawUserInfo() != null) {
      throw new TransferException(
          "refused to follow " + to + ": it is not a plain http(s) address");
    }
    if (from.getScheme().equalsIgnoreCase("https") && !to.getScheme().equalsIgnoreCase("https")) {
      throw new TransferException("refused to follow " + to + ": it goes from https down to http");
    }
    return to;
  }

  /** A proxy looks the target up itself, so the best that can be done is to look it up here too. */
  void checkProxied(String target, String proxy) throws RefusedException {
    if (!namedHosts.contains(normal(target))) {
      try {
        refusePrivate(target, InetAddress.getAllByName(target));
      } catch (RefusedException e) {
        throw e;
      } catch (UnknownHostException onlyTheProxyCanLookItUp) {
        // Usual behind a proxy, and an address that cannot be seen from here is the proxy's to
        // refuse.
      }
    }
    proxyHosts.add(normal(proxy));
  }

  /** For a request that goes through no proxy, and so has no business with one. */
  void checkDirect(String target) throws UnknownHostException {
    if (proxyHosts.contains(normal(target)) && !namedHosts.contains(normal(target))) {
      refusePrivate(target, InetAddress.getAllByName(target));
    }
  }

  /**
   * The connection is made to exactly the addresses checked here, so a second DNS answer cannot
   * swap them.
   */
  @Override
  public InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress[] addresses = InetAddress.getAllByName(host);
    if (!namedHosts.contains(normal(host)) && !proxyHosts.contains(normal(host))) {
      refusePrivate(host, addresses);
    }
    return addresses;
  }

  @Override
  public String resolveCanonicalHostname(String host) {
    return host;
  }

  private static void refusePrivate(String host, InetAddress[] addresses) throws RefusedException {
    if (Arrays.stream(addresses).anyMatch(address -> isPrivate(address.getAddress()))) {
      throw new RefusedException(host);
    }
  }

  static boolean isPrivate(byte[] address) {
    int first = address[0] & 0xff;
    int second = address[1] & 0xff;
    if (address.length == 4) {
      return first == 0
          || first == 10
          || first == 127
          || first >= 224
          || (first == 100 && second >= 64 && second < 128)
          || (first == 169 && second == 254)
          || (first == 172 && second >= 16 && second < 32)
          || (first == 192 && (second == 168 || (second == 0 && address[2] == 0)))
          || (first == 198 && (second == 18 || second == 19));
    }
    // NAT64 and 6to4 addresses carry an IPv4 address. Otherwise only 2000::/3 is public.
    if (HexFormat.of().formatHex(address).startsWith("0064ff9b0000")) {
      return isPrivate(Arrays.copyOfRange(address, 12, 16));
    }
    return (first == 0x20 && second == 0x02)
        ? isPrivate(Arrays.copyOfRange(address, 2, 6))
        : (first & 0xe0) != 0x20;
  }

  private static String normal(String host) {
    return host.toLowerCase(Locale.ROOT).replace("[", "").replace("]", "");
  }
}
