package org.pithmirror.update;

import org.pithmirror.format.Item;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.source.Response;
import org.pithmirror.source.TransferException;
import org.pithmirror.store.Trust;

/** The gate between an answer and the intake. */
final class Download {
  private Download() {}

  /** The content of the answer, if it verifies and is what was asked for. */
  static Outcome checked(Response response, PithId id, Item.Role role, Trust trust)
      throws TransferException {
    Outcome outcome = trust.check(response.okBody());
    if (outcome instanceof Outcome.Rejected rejected) {
      throw new TransferException(
          rejected.problem().message() + " [" + rejected.problem().code().id() + "]");
    }
    if (role == Item.Role.ARXIV
        && outcome instanceof Outcome.Arxiv arxiv
        && arxiv.file().id().equals(id)) {
      return outcome;
    }
    if (!(outcome instanceof Verified document)) {
      throw new TransferException("the answer is not the Pith document that was asked for");
    }
    Summary summary = document.summary();
    if (!summary.id().equals(id)
        || role == Item.Role.ARXIV
        || role.isBundle() != (summary.kind() == Kind.BUNDLE)) {
      throw new TransferException(
          "the answer is the "
              + summary.kind().id()
              + " of "
              + summary.number()
              + ", which was not asked for");
    }
    return outcome;
  }
}
