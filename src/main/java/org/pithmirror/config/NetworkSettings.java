package org.pithmirror.config;

import java.time.Duration;
import java.util.OptionalDouble;

/**
 * How politely and patiently to make requests.
 *
 * @param rate requests a second to each host; absent, only the registry is limited
 * @param connections to each host
 * @param timeout for connecting, and for each silence after that
 */
public record NetworkSettings(OptionalDouble rate, int connections, Duration timeout, int retries) {
  public static final NetworkSettings DEFAULT =
      new NetworkSettings(OptionalDouble.empty(), 4, Duration.ofSeconds(30), 3);
  public static final double REGISTRY_RATE = 2;

  public NetworkSettings withRate(double perSecond) {
    return new NetworkSettings(OptionalDouble.of(perSecond), connections, timeout, retries);
  }
}
