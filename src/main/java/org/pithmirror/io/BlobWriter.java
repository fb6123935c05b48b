package org.pithmirror.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Packs values into a blob for the index. A {@link BlobReader} takes them out in the same order.
 */
public final class BlobWriter {
  private ByteBuffer buffer = ByteBuffer.allocate(1024);

  public BlobWriter integer(int value) {
    reserve(Integer.BYTES).putInt(value);
    return this;
  }

  public BlobWriter flag(boolean value) {
    reserve(1).put((byte) (value ? 1 : 0));
    return this;
  }

  /** By its position, which is safe because the index never outlives the code that wrote it. */
  @SuppressWarnings("EnumOrdinal")
  public BlobWriter choice(Enum<?> value) {
    return integer(value.ordinal());
  }

  public BlobWriter time(Instant value) {
    reserve(Long.BYTES).putLong(value.getEpochSecond());
    return integer(value.getNano());
  }

  public BlobWriter text(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    integer(bytes.length).reserve(bytes.length).put(bytes);
    return this;
  }

  public <T> BlobWriter list(List<T> values, BiConsumer<BlobWriter, T> write) {
    integer(values.size());
    for (T value : values) {
      write.accept(this, value);
    }
    return this;
  }

  public byte[] bytes() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private ByteBuffer reserve(int length) {
    if (buffer.remaining() < length) {
      buffer = ByteBuffer.allocate(2 * (buffer.position() + length)).put(buffer.flip());
    }
    return buffer;
  }
}
