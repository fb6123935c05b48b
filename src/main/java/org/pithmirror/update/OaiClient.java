package org.pithmirror.update;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PithId;
import org.pithmirror.source.Source;
import org.pithmirror.source.Sources;
import org.pithmirror.source.Web;

/** Asks arXiv's OAI-PMH for one paper at a time. {@link Web} keeps to arXiv's rate. */
final class OaiClient {
  /** Each has had its retries, so arXiv is down or wants to be left alone. */
  private static final int FAILURES_IN_A_ROW = 5;

  private final Sources sources;
  private final AtomicInteger failures = new AtomicInteger();

  OaiClient(Sources sources) {
    this.sources = sources;
  }

  boolean keepsFailing() {
    return failures.get() >= FAILURES_IN_A_ROW;
  }

  /** The ID that the paper would have. No bundle need exist under it. */
  PithId compute(Identifier.Arxiv wanted) throws TransferException {
    Metadata row =
        get(wanted.paper()).orElseThrow(() -> new TransferException("it has no such paper"));
    int latest = row.source().version();
    if (wanted.version() != 0 && wanted.version() != latest) {
      throw new TransferException("it describes only the latest version, v" + latest);
    }
    try {
      return row.compute().id();
    } catch (UnusableException e) {
      throw new TransferException(e.reason(), e);
    }
  }

  /** Empty if arXiv has no such paper. A failure is also noted against the source. */
  Optional<Metadata> get(String paper) throws TransferException {
    Source arxiv = sources.arxiv();
    try {
      Optional<Metadata> row =
          read(
              paper,
              arxiv
                  .query(
                      "?verb=GetRecord&identifier=oai:arXiv.org:"
                          + paper
                          + "&metadataPrefix=arXivRaw",
                      Metadata.MAX_MEBIBYTES << 20)
                  .okBody());
      failures.set(0);
      return row;
    } catch (TransferException e) {
      failures.incrementAndGet();
      arxiv.noteFailure(paper, e.reason());
      throw e;
    }
  }

  private static Optional<Metadata> read(String paper, byte[] body) throws TransferException {
    Answer answer = new Answer();
    Optional<OaiReader.Refusal> refusal;
    try {
      refusal = OaiReader.read("arXiv's answer", new ByteArrayInputStream(body), answer);
    } catch (IOException e) {
      throw new TransferException(String.valueOf(e.getMessage()), e);
    }
    if (refusal.isPresent() && !refusal.get().isUnknownPaper()) {
      throw new TransferException(refusal.get().words());
    }
    if (answer.fault != null) {
      throw new TransferException(answer.fault);
    }
    if (answer.row != null && !answer.row.source().arxivId().equals(paper)) {
      throw new TransferException("the answer is about " + answer.row.id());
    }
    return Optional.ofNullable(answer.row);
  }

  private static final class Answer implements Sink {
    @Nullable Metadata row;
    @Nullable String fault;

    @Override
    public void accept(Metadata found) {
      row = found;
    }

    @Override
    public void fault(String place, String cause) {
      fault = cause;
    }
  }
}
