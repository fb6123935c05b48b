package org.pithmirror.remote.fill;

import org.pithmirror.input.InputFolder;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Response;
import org.pithmirror.remote.TransferException;

/** The gate between an answer and the input folder. */
final class Download {
  private Download() {}

  /** The document in the answer, if it verifies and is the one asked for. */
  static Verified verified(Response response, DocumentRef wanted, Verifier verifier)
      throws TransferException {
    Outcome outcome = verifier.verify(response.okBody());
    if (outcome instanceof Outcome.Rejected rejected) {
      throw new TransferException(
          rejected.problem().message() + " [" + rejected.problem().code().id() + "]");
    }
    if (!(outcome instanceof Verified document)) {
      throw new TransferException("the answer is not a Pith document");
    }
    if (!DocumentRef.of(document.summary()).equals(wanted)) {
      throw new TransferException(
          "the answer is the "
              + document.summary().kind().id()
              + " of "
              + document.summary().number()
              + ", which was not asked for");
    }
    return document;
  }

  static InputFolder.Standing standing(InventoryEntry entry, InputFolder folder) {
    return folder.standing(
        entry.ref().id(),
        entry.ref().kind(),
        entry.builtAt(),
        entry.sha256(),
        entry.contentDigest());
  }
}
