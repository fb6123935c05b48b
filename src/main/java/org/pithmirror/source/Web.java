package org.pithmirror.source;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.client5.http.utils.URIUtils;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.config.NetworkSettings;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.TransferException;

/**
 * The one HTTP client: paced for each host, patient with passing faults, and careful where it is
 * sent.
 */
public final class Web implements AutoCloseable {
  private static final int MAX_REDIRECTS = 5;
  private static final Duration FIRST_BACK_OFF = Duration.ofMillis(500);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final NetworkSettings settings;
  private final String registry;
  private final BaseUrl arxiv;
  private final HostGate arxivGate;
  private final Object arxivConnection = new Object();
  private final Transport transport;
  private final Map<String, HostGate> gates = new ConcurrentHashMap<>();

  /** The hosts in the config and in {@code named} are the operator's choice, and may be private. */
  public Web(Config config, List<BaseUrl> named, Map<String, String> environment) {
    List<String> hosts = new ArrayList<>(List.of(config.site().registry().host()));
    named.forEach(url -> hosts.add(url.host()));
    config.site().peers().forEach(peer -> hosts.add(peer.baseUrl().host()));
    hosts.add(config.arxiv().host());
    config.site().publishedAt().ifPresent(url -> hosts.add(url.host()));
    this.settings = config.network();
    this.registry = hostAndPort(config.site().registry().uri());
    this.arxiv = config.arxiv();
    this.arxivGate = new HostGate(settings.arxivRate(arxiv));
    this.transport = new Transport(settings, new AddressPolicy(hosts), new Proxies(environment));
  }

  public Response get(URI start, int limit) throws TransferException {
    URI uri = start;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      Response response = getInTurn(uri, limit);
      String location = response.headers().orElseThrow().location();
      if (!REDIRECTS.contains(response.status()) || location.isEmpty()) {
        return response;
      }
      try {
        uri = AddressPolicy.step(uri, URIUtils.resolve(uri, new URI(location)));
      } catch (URISyntaxException | IllegalArgumentException e) {
        throw new TransferException("the host redirects to something that is not a URL", e);
      }
    }
    throw new TransferException(
        "the host redirects in a loop, or more than " + MAX_REDIRECTS + " times");
  }

  /** Gets an address that {@code from} suggested, under the rules for a redirect. */
  public Response follow(URI from, URI hint, int limit) throws TransferException {
    return get(AddressPolicy.step(from, hint), limit);
  }

  private Response getInTurn(URI uri, int limit) throws TransferException {
    // RFC 6761 reserves this name, so that no look-up is needed to know that it leads nowhere.
    if (uri.getHost().endsWith(".invalid")) {
      throw new TransferException("the host name was not found");
    }
    String host = hostAndPort(uri);
    if (host.equals(hostAndPort(arxiv.uri())) && uri.getRawPath().startsWith(arxiv.path())) {
      synchronized (arxivConnection) {
        return getWithRetries(uri, limit, arxivGate);
      }
    }
    double rate =
        settings
            .rate()
            .orElse(
                host.equals(registry) ? NetworkSettings.REGISTRY_RATE : Double.POSITIVE_INFINITY);
    return getWithRetries(uri, limit, gates.computeIfAbsent(host, ignored -> new HostGate(rate)));
  }

  private Response getWithRetries(URI uri, int limit, HostGate gate) throws TransferException {
    for (int attempt = 0; ; attempt++) {
      gate.enter();
      boolean last = attempt == settings.retries();
      Duration wait = FIRST_BACK_OFF.multipliedBy(1L << Math.min(attempt, 7));
      try {
        Response response = transport.exchange(uri, limit);
        gate.connected();
        if (!response.mayPass()) {
          return response;
        }
        Duration asked =
            RetryAfter.delay(response.headers().orElseThrow().retryAfter(), Instant.now());
        if (asked.compareTo(LONGEST_WAIT) > 0) {
          String cause =
              "the host asks to be left alone for "
                  + Amounts.time(asked)
                  + " (HTTP "
                  + response.status()
                  + ")";
          gate.close(asked, cause);
          throw TransferException.outage(cause);
        }
        gate.pause(last || asked.compareTo(wait) > 0 ? asked : wait);
        if (last) {
          return response;
        }
      } catch (AddressPolicy.RefusedException e) {
        throw new TransferException("refused to connect: " + e.getMessage(), e);
      } catch (IOException e) {
        if (ConnectionFaults.isUnreachable(e)) {
          gate.failedToConnect(ConnectionFaults.causeOf(e));
        }
        if (last || ConnectionFaults.isBadCertificate(e)) {
          throw new TransferException(
              ConnectionFaults.causeOf(e), e, !ConnectionFaults.isBadCertificate(e));
        }
        gate.pause(wait);
      }
    }
  }

  private static String hostAndPort(URI uri) {
    return uri.getHost().toLowerCase(Locale.ROOT) + ":" + uri.getPort();
  }

  @Override
  public void close() {
    transport.close();
  }
}
