package org.pithmirror.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * Reads the body of an answer. A large one waits on disk until its size is known to be within the
 * limit.
 */
final class AnswerBodies {
  private static final int SMALL_BYTES = 256 * 1024;

  private AnswerBodies() {}

  /** Empty if the body is over the limit. It has then not been read to its end. */
  static Optional<byte[]> read(InputStream in, int limit) throws IOException {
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
      return spool.size() > limit
          ? Optional.empty()
          : Optional.of(
              IOUtils.toByteArray(Channels.newInputStream(spool.position(0)), (int) spool.size()));
    }
  }
}
