package org.pithmirror.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * Reads the bodies of answers so that many threads together stay within the heap. A large body
 * waits on disk until its size is known to be within the limit, and there is room for it.
 */
final class AnswerBodies {
  private static final int SMALL_BYTES = 256 * 1024;
  private static final long ROOM = Runtime.getRuntime().maxMemory() / 8;
  private static final int PAUSE_MILLIS = 50;

  /** A caller may keep a body for good, so the wait for room has an end. */
  private static final int MAX_PAUSES = 100;

  private final List<WeakReference<byte[]>> handedOut = new ArrayList<>();

  /** Empty if the body is over the limit. It has then not been read to its end. */
  Optional<byte[]> read(InputStream in, int limit) throws IOException {
    byte[] start = in.readNBytes(Math.min(limit, SMALL_BYTES) + 1);
    if (start.length > limit) {
      return Optional.empty();
    }
    if (start.length <= SMALL_BYTES) {
      return Optional.of(start);
    }
    try (FileChannel spool =
        FileChannel.open(
            Files.createTempFile("pith-mirror-", ".answer"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      OutputStream out = Channels.newOutputStream(spool);
      out.write(start);
      IOUtils.copyLarge(in, out, 0, limit + 1L - start.length);
      if (spool.size() > limit) {
        return Optional.empty();
      }
      byte[] body = allocate((int) spool.size());
      IOUtils.readFully(Channels.newInputStream(spool.position(0)), body);
      return Optional.of(body);
    }
  }

  /** Only the collector knows when a caller has finished with a body, as with direct buffers. */
  private synchronized byte[] allocate(int size) throws IOException {
    for (int pauses = 0; pauses < MAX_PAUSES && !hasRoomFor(size); pauses++) {
      System.gc();
      if (!hasRoomFor(size)) {
        pause();
      }
    }
    byte[] body = new byte[size];
    handedOut.add(new WeakReference<>(body));
    return body;
  }

  private boolean hasRoomFor(int size) {
    handedOut.removeIf(body -> body.refersTo(null));
    long inUse =
        handedOut.stream()
            .map(WeakReference::get)
            .filter(Objects::nonNull)
            .mapToLong(body -> body.length)
            .sum();
    return inUse == 0 || inUse + size <= ROOM;
  }

  private static void pause() throws IOException {
    try {
      Thread.sleep(PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }
}
