package org.pithmirror.update;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PithId;
import org.pithmirror.source.TransferException;
import org.pithmirror.source.Web;

/** Asks arXiv's OAI-PMH for one paper at a time. {@link Web} keeps to arXiv's rate. */
public final class OaiClient implements NumberFallback {
  private final Web web;
  private final BaseUrl address;
  private final SourceLog log;

  OaiClient(Web web, BaseUrl address, SourceLog log) {
    this.web = web;
    this.address = address;
    this.log = log;
  }

  /**
   * None for an operator who named another registry but no arXiv, and so expects no request there.
   */
  public static @Nullable NumberFallback fallback(Config config, Web web, SourceLog log) {
    return config.site().registry().equals(BaseUrl.REGISTRY)
            || !config.arxiv().equals(BaseUrl.ARXIV)
        ? new OaiClient(web, config.arxiv(), log)
        : null;
  }

  @Override
  public PithId compute(Identifier.Arxiv wanted) throws TransferException {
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
    log.asked(address);
    try {
      URI request =
          URI.create(
              address
                  + "?verb=GetRecord&identifier=oai:arXiv.org:"
                  + paper
                  + "&metadataPrefix=arXivRaw");
      return read(paper, web.get(request, Metadata.MAX_MEBIBYTES << 20).okBody());
    } catch (TransferException e) {
      log.failed(address, paper, e.reason());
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
