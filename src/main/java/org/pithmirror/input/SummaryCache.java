package org.pithmirror.input;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.protocol.Summary;

/** The summaries of files that verified on an earlier run, under the same keys, by their stamps. */
final class SummaryCache {
  private static final String NAME = "input";

  /** A file this fresh could change again within the same tick of a coarse file system clock. */
  private static final long SETTLING_MILLIS = 2000;

  private final Cache cache;
  private final Path input;
  private final long version;
  private final long startedAt = System.currentTimeMillis();
  private final Map<Long, Summary> earlier = new HashMap<>();

  /** A summary to keep for the next run. */
  record Entry(long stamp, Summary summary) {}

  SummaryCache(Cache cache, Path input, List<SigningKey> keys) {
    this.cache = cache;
    this.input = input;
    this.version =
        Fingerprint.of(keys.stream().map(SigningKey::base64).collect(Collectors.joining()));
    cache
        .read(NAME, input, version)
        .ifPresent(
            buffer -> {
              SummaryCodec.Decoder decoder = new SummaryCodec.Decoder(buffer);
              while (buffer.hasRemaining()) {
                earlier.put(buffer.getLong(), decoder.next());
              }
            });
  }

  int size() {
    return earlier.size();
  }

  @Nullable Summary find(FileStamp stamp) {
    return earlier.get(stamp.fingerprint());
  }

  boolean hasSettled(FileStamp stamp) {
    return Math.abs(startedAt - stamp.changedAt()) > SETTLING_MILLIS;
  }

  void save(List<Entry> entries) {
    if (entries.size() == earlier.size()
        && entries.stream().allMatch(entry -> earlier.containsKey(entry.stamp()))) {
      return;
    }
    cache.write(
        NAME,
        input,
        version,
        out -> {
          SummaryCodec.Encoder encoder = new SummaryCodec.Encoder();
          for (Entry entry : entries) {
            out.writeLong(entry.stamp());
            encoder.write(entry.summary(), out);
          }
        });
  }
}
