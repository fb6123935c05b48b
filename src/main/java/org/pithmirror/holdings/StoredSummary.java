package org.pithmirror.holdings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.pithmirror.index.IndexException;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Source;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verdicts;

/**
 * A summary as a flat JSON array for the index. A build reads each several times, so it is
 * streamed, and no tree is made.
 */
final class StoredSummary {
  private static final JsonFactory JSON = new JsonFactory();

  private final JsonParser in;

  private StoredSummary(JsonParser in) {
    this.in = in;
  }

  static boolean isOne(byte[] stored) {
    return stored[0] == '[';
  }

  static byte[] of(Summary summary) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      Source source = summary.source();
      out.writeStartArray();
      write(
          out,
          summary.kind().name(),
          summary.id().text(),
          summary.year(),
          source.kind(),
          source.id(),
          source.version(),
          source.arxivId(),
          summary.submittedAt(),
          summary.categories().size());
      write(out, summary.categories().toArray());
      write(out, summary.title(), summary.authors(), summary.builtAt(), summary.size());
      for (Sha256 digest : List.of(summary.sha256(), summary.contentDigest())) {
        write(out, digest.a(), digest.b(), digest.c(), digest.d());
      }
      write(
          out,
          summary.keyFingerprint(),
          summary.verdicts().passed(),
          summary.verdicts().warned(),
          summary.warnings().size());
      for (Problem warning : summary.warnings()) {
        write(out, warning.code().name(), warning.message());
      }
      write(out, summary.flaws());
    } catch (IOException e) {
      throw new IndexException(e);
    }
    return bytes.toByteArray();
  }

  static Summary read(byte[] stored) {
    try (JsonParser in = JSON.createParser(stored)) {
      in.nextToken();
      return new StoredSummary(in).summary();
    } catch (IOException e) {
      throw new IndexException(e);
    }
  }

  private static void write(JsonGenerator out, Object... values) throws IOException {
    for (Object value : values) {
      if (value instanceof Number number) {
        out.writeNumber(number.longValue());
      } else if (value instanceof Instant time) {
        write(out, time.getEpochSecond(), time.getNano());
      } else {
        out.writeString((String) value);
      }
    }
  }

  private Summary summary() throws IOException {
    return new Summary(
        Kind.valueOf(text()),
        new PithId(text()),
        integer(),
        new Source(text(), text(), integer(), text()),
        time(),
        categories(),
        text(),
        text(),
        time(),
        integer(),
        digest(),
        digest(),
        text(),
        Verdicts.fromBits(integer(), integer()),
        warnings(),
        integer());
  }

  private List<String> categories() throws IOException {
    List<String> categories = new ArrayList<>();
    for (int left = integer(); left > 0; left--) {
      categories.add(text());
    }
    return categories;
  }

  private List<Problem> warnings() throws IOException {
    List<Problem> warnings = new ArrayList<>();
    for (int left = integer(); left > 0; left--) {
      warnings.add(new Problem(Code.valueOf(text()), text()));
    }
    return warnings;
  }

  private Instant time() throws IOException {
    return Instant.ofEpochSecond(number(), number());
  }

  private Sha256 digest() throws IOException {
    return new Sha256(number(), number(), number(), number());
  }

  private String text() throws IOException {
    return requireNonNull(in.nextTextValue());
  }

  private long number() throws IOException {
    return in.nextLongValue(0);
  }

  private int integer() throws IOException {
    return (int) number();
  }
}
