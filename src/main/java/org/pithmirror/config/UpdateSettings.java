package org.pithmirror.config;

/**
 * How long {@code update} may take, and how large it may let the site grow.
 *
 * @param maxMegabytes 0 for the limit of the {@link Host}
 * @param maxFiles likewise
 */
public record UpdateSettings(double minutes, double maxMegabytes, int maxFiles) {
  public static final double USUAL_MINUTES = 240;
  public static final double LEAST_MINUTES = 0.001;
  public static final double MOST_MINUTES = 100_000;
}
