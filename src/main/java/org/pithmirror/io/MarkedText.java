package org.pithmirror.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A stream of text that may start with a byte-order mark, as PowerShell and Notepad save it. */
public final class MarkedText {
  private MarkedText() {}

  /** Without the mark. Text that has none is taken to be UTF-8 already. */
  public static InputStream asUtf8(InputStream saved) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(saved)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    return !in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)
        ? in
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, in.getBOMCharsetName()))
            .setCharset(UTF_8)
            .get();
  }
}
