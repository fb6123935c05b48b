package org.pithmirror.site;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** A file of the site, by its path from the root. */
public final class SiteFile {
  private final String path;
  private final long size;
  private final IOConsumer<OutputStream> content;
  private final @Nullable String sameAs;

  public SiteFile(String path, byte[] bytes) {
    this(path, bytes.length, out -> out.write(bytes), null);
  }

  private SiteFile(
      String path, long size, IOConsumer<OutputStream> content, @Nullable String sameAs) {
    this.path = path;
    this.size = size;
    this.content = content;
    this.sameAs = sameAs;
  }

  /** For a file that may not fit in memory. The content must write the same bytes each time. */
  public static SiteFile streamed(String path, IOConsumer<OutputStream> content) {
    CountingOutputStream counter = new CountingOutputStream(OutputStream.nullOutputStream());
    Uncheck.accept(content, counter);
    return new SiteFile(path, counter.getByteCount(), content, null);
  }

  public SiteFile copyAt(String otherPath) {
    return new SiteFile(otherPath, size, content, path);
  }

  public String path() {
    return path;
  }

  public long size() {
    return size;
  }

  public void writeTo(OutputStream out) throws IOException {
    content.accept(out);
  }

  /** For a small file. */
  public byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) size);
    Uncheck.accept(content, bytes);
    return bytes.toByteArray();
  }

  /** Whether a stream of this file's size has its bytes. */
  public boolean isContentOf(InputStream in) throws IOException {
    class Comparison extends OutputStream {
      boolean isSame = true;

      @Override
      public void write(int next) throws IOException {
        isSame = isSame && in.read() == (next & 0xff);
      }

      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        if (isSame) {
          byte[] theirs = new byte[length];
          isSame =
              Arrays.equals(
                  bytes, from, from + length, theirs, 0, in.readNBytes(theirs, 0, length));
        }
      }
    }
    Comparison comparison = new Comparison();
    writeTo(comparison);
    return comparison.isSame;
  }

  /** An earlier file of the same part that has these bytes, and so can be linked to. */
  public @Nullable String sameAs() {
    return sameAs;
  }
}
