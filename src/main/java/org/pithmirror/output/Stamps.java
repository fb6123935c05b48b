package org.pithmirror.output;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.pithmirror.input.Cache;

/** The stamps of the parts that are current, and their total size. Any thread may add to it. */
final class Stamps {
  private static final String CACHE_NAME = "site";

  private final long[] earlier;
  private final long[] current;
  private int count;
  private SiteSize size = SiteSize.NOTHING;

  Stamps(Cache cache, Path root, int parts) {
    ByteBuffer saved = cache.read(CACHE_NAME, root, 0).orElseGet(() -> ByteBuffer.allocate(0));
    earlier = new long[saved.remaining() / Long.BYTES];
    saved.asLongBuffer().get(earlier);
    current = new long[parts];
  }

  boolean knowsNothing() {
    return earlier.length == 0;
  }

  boolean wasSeen(PartStamp stamp) {
    return Arrays.binarySearch(earlier, stamp.value()) >= 0;
  }

  synchronized void add(PartStamp stamp) {
    current[count++] = stamp.value();
    size = size.plus(stamp.size());
  }

  synchronized SiteSize size() {
    return size;
  }

  synchronized void save(Cache cache, Path root) {
    long[] sorted = Arrays.copyOf(current, count);
    Arrays.sort(sorted);
    if (!Arrays.equals(sorted, earlier)) {
      ByteBuffer bytes = ByteBuffer.allocate(count * Long.BYTES);
      bytes.asLongBuffer().put(sorted);
      cache.write(CACHE_NAME, root, 0, out -> out.write(bytes.array()));
    }
  }
}
