package org.pithmirror.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Source;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verdicts;

/**
 * The cache's binary form of a {@link Summary}. It needs no version: a cache never outlives the
 * code.
 */
final class SummaryCodec {
  private SummaryCodec() {}

  /** Values that repeat, such as categories, are written once and then by their position. */
  static final class Encoder {
    private final Map<String, Integer> positions = new HashMap<>();
    private ByteBuffer buffer = ByteBuffer.allocate(4096);

    void write(Summary summary, OutputStream out) throws IOException {
      while (true) {
        int known = positions.size();
        try {
          encode(summary);
          out.write(buffer.array(), 0, buffer.position());
          return;
        } catch (java.nio.BufferOverflowException tooSmall) {
          positions.values().removeIf(position -> position >= known);
          buffer = ByteBuffer.allocate(4 * buffer.capacity());
        }
      }
    }

    private void encode(Summary summary) {
      buffer.clear().put((byte) (summary.kind() == Kind.BUNDLE ? 0 : 1));
      text(summary.id().text());
      buffer.putInt(summary.year());
      Source source = summary.source();
      shared(source.kind());
      text(source.id());
      buffer.putInt(source.version());
      text(source.arxivId());
      time(summary.submittedAt());
      buffer.putInt(summary.categories().size());
      summary.categories().forEach(this::shared);
      text(summary.title());
      text(summary.authors());
      time(summary.builtAt());
      buffer.putInt(summary.size());
      digest(summary.sha256());
      digest(summary.contentDigest());
      shared(summary.keyFingerprint());
      buffer
          .putInt(summary.verdicts().passed())
          .putInt(summary.verdicts().warned())
          .putInt(summary.warnings().size());
      for (Problem warning : summary.warnings()) {
        shared(warning.code().name());
        text(warning.message());
      }
    }

    private void shared(String value) {
      Integer position = positions.putIfAbsent(value, positions.size());
      buffer.putInt(position == null ? -1 : position);
      if (position == null) {
        text(value);
      }
    }

    private void text(String value) {
      byte[] bytes = value.getBytes(UTF_8);
      buffer.putInt(bytes.length).put(bytes);
    }

    private void time(Instant time) {
      buffer.putLong(time.getEpochSecond()).putInt(time.getNano());
    }

    private void digest(Sha256 digest) {
      buffer.putLong(digest.a()).putLong(digest.b()).putLong(digest.c()).putLong(digest.d());
    }
  }

  static final class Decoder {
    private final List<String> shared = new ArrayList<>();
    private final ByteBuffer buffer;

    Decoder(ByteBuffer buffer) {
      this.buffer = buffer;
    }

    Summary next() {
      return new Summary(
          buffer.get() == 0 ? Kind.BUNDLE : Kind.RECORD,
          new PithId(text()),
          buffer.getInt(),
          source(),
          time(),
          categories(),
          text(),
          text(),
          time(),
          buffer.getInt(),
          digest(),
          digest(),
          shared(),
          Verdicts.fromBits(buffer.getInt(), buffer.getInt()),
          warnings());
    }

    private Source source() {
      String kind = shared();
      String id = text();
      int version = buffer.getInt();
      String arxivId = text();
      return new Source(kind, id, version, arxivId.equals(id) ? id : arxivId);
    }

    private List<String> categories() {
      String[] categories = new String[buffer.getInt()];
      for (int i = 0; i < categories.length; i++) {
        categories[i] = shared();
      }
      return List.of(categories);
    }

    private List<Problem> warnings() {
      Problem[] warnings = new Problem[buffer.getInt()];
      for (int i = 0; i < warnings.length; i++) {
        warnings[i] = new Problem(Code.valueOf(shared()), text());
      }
      return List.of(warnings);
    }

    private String shared() {
      int position = buffer.getInt();
      if (position < 0) {
        shared.add(text());
      }
      return shared.get(position < 0 ? shared.size() - 1 : position);
    }

    private String text() {
      byte[] bytes = new byte[buffer.getInt()];
      buffer.get(bytes);
      return new String(bytes, UTF_8);
    }

    private Instant time() {
      return Instant.ofEpochSecond(buffer.getLong(), buffer.getInt());
    }

    private Sha256 digest() {
      return new Sha256(buffer.getLong(), buffer.getLong(), buffer.getLong(), buffer.getLong());
    }
  }
}
