package org.pithmirror.io;

/**
 * A 64-bit hash that tells whether something changed. It is never the ground for trusting a
 * document.
 */
public final class Fingerprint {
  private Fingerprint() {}

  public static long of(String text) {
    return mix(0, text);
  }

  public static long mix(long hash, long value) {
    long mixed = (Long.rotateLeft(hash, 27) + value + 1) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
    return mixed ^ (mixed >>> 29);
  }

  public static long mix(long hash, String text) {
    long running = text.length();
    for (int i = 0; i < text.length(); i++) {
      running = (running ^ text.charAt(i)) * 0x100000001b3L;
    }
    return mix(hash, running);
  }
}
