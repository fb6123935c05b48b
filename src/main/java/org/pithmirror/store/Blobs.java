package org.pithmirror.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.io.BlobReader;
import org.pithmirror.io.BlobWriter;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Contents;
import org.pithmirror.protocol.Details;
import org.pithmirror.protocol.Evidence;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Standing;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verdicts;

/**
 * The store's values as the index keeps them. Every record is written and read this way, and JSON
 * took several times as long. Each reader must follow the order of the writer above it.
 */
final class Blobs {
  private enum FileType {
    ACCEPTED,
    ARXIV,
    REJECTED,
    SKIPPED
  }

  private Blobs() {}

  /** Without its path and its ID, which have columns of their own. */
  static byte[] of(InputFile file) {
    BlobWriter out = new BlobWriter();
    if (file instanceof InputFile.Accepted accepted) {
      out.choice(FileType.ACCEPTED).text(accepted.saved().hex());
      write(out, accepted.summary());
      write(out, accepted.contents());
    } else if (file instanceof InputFile.Arxiv arxiv) {
      out.choice(FileType.ARXIV).text(arxiv.saved().hex());
    } else if (file instanceof InputFile.Rejected rejected) {
      write(out.choice(FileType.REJECTED), rejected.problem());
      out.text(rejected.claimedNumber()).choice(rejected.role());
    } else {
      write(out.choice(FileType.SKIPPED), ((InputFile.Skipped) file).reason());
    }
    return out.bytes();
  }

  static InputFile file(byte[] blob, Path path, @Nullable PithId id) {
    BlobReader in = new BlobReader(blob);
    return switch (in.choice(FileType.values())) {
      case ACCEPTED -> new InputFile.Accepted(path, digest(in), summary(in), contents(in));
      case ARXIV -> new InputFile.Arxiv(path, digest(in), requireNonNull(id));
      case REJECTED ->
          new InputFile.Rejected(path, problem(in), in.text(), id, in.choice(Item.Role.values()));
      case SKIPPED -> new InputFile.Skipped(path, problem(in));
    };
  }

  /** Null for none, so that the column shows whether a file has any. */
  static byte @Nullable [] of(List<Problem> problems) {
    return problems.isEmpty() ? null : new BlobWriter().list(problems, Blobs::write).bytes();
  }

  static List<Problem> problems(byte[] blob) {
    return blob.length == 0 ? List.of() : new BlobReader(blob).list(Blobs::problem);
  }

  static byte[] of(Summary summary) {
    BlobWriter out = new BlobWriter();
    write(out, summary);
    return out.bytes();
  }

  static Summary summary(byte[] blob) {
    return summary(new BlobReader(blob));
  }

  private static void write(BlobWriter out, Summary summary) {
    PaperRef source = summary.source();
    out.choice(summary.kind()).text(summary.id().text()).integer(summary.year());
    out.text(source.kind()).text(source.id()).integer(source.version()).text(source.arxivId());
    out.time(summary.submittedAt()).list(summary.categories(), BlobWriter::text);
    write(out.text(summary.title()).text(summary.authors()), summary.details());
    out.time(summary.builtAt()).integer(summary.size());
    out.text(summary.sha256().hex()).text(summary.contentDigest().hex());
    out.text(summary.keyFingerprint());
    out.integer(summary.verdicts().passed()).integer(summary.verdicts().warned());
    out.list(summary.warnings(), Blobs::write).integer(summary.flaws());
  }

  private static Summary summary(BlobReader in) {
    return new Summary(
        in.choice(Kind.values()),
        new PithId(in.text()),
        in.integer(),
        new PaperRef(in.text(), in.text(), in.integer(), in.text()),
        in.time(),
        in.list(BlobReader::text),
        in.text(),
        in.text(),
        details(in),
        in.time(),
        in.integer(),
        digest(in),
        digest(in),
        in.text(),
        Verdicts.fromBits(in.integer(), in.integer()),
        in.list(Blobs::problem),
        in.integer());
  }

  private static void write(BlobWriter out, Details details) {
    out.flag(details.wholeAbstract());
    out.text(details.unsignedAuthors()).flag(details.arxivOrder());
    write(out.integer(details.corrections()).time(details.lastEvent()), details.standing());
  }

  private static Details details(BlobReader in) {
    return new Details(in.flag(), in.text(), in.flag(), in.integer(), in.time(), standing(in));
  }

  private static void write(BlobWriter out, Standing standing) {
    Standing.Withdrawal withdrawal = standing.withdrawal();
    out.flag(withdrawal != null);
    if (withdrawal != null) {
      out.integer(withdrawal.version()).time(withdrawal.date()).text(withdrawal.comment());
    }
    out.flag(standing.lacksPdf()).flag(standing.goneFromRegistry());
  }

  private static Standing standing(BlobReader in) {
    return new Standing(
        in.flag() ? new Standing.Withdrawal(in.integer(), in.time(), in.text()) : null,
        in.flag(),
        in.flag());
  }

  private static void write(BlobWriter out, Contents contents) {
    out.text(contents.abstractDigest()).text(contents.authorsDigest().hex());
    out.list(contents.evidence(), Blobs::write).list(contents.hints(), BlobWriter::text);
  }

  private static Contents contents(BlobReader in) {
    return new Contents(in.text(), digest(in), in.list(Blobs::evidence), in.list(BlobReader::text));
  }

  private static void write(BlobWriter out, Evidence piece) {
    out.choice(piece.form()).text(piece.id()).text(piece.type()).time(piece.createdAt());
  }

  private static Evidence evidence(BlobReader in) {
    return new Evidence(in.choice(Evidence.Form.values()), in.text(), in.text(), in.time());
  }

  private static void write(BlobWriter out, Problem problem) {
    out.choice(problem.code()).text(problem.message());
  }

  private static Problem problem(BlobReader in) {
    return new Problem(in.choice(Code.values()), in.text());
  }

  private static Sha256 digest(BlobReader in) {
    return new Sha256(in.text());
  }
}
