package org.pithmirror.remote.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Finding;
import org.pithmirror.remote.Finding.Fault;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.Response;
import org.pithmirror.remote.TransferException;

/** The checks on one document of a mirror, and on the files that go with it. */
final class DocumentAudit {
  /** Escaping can make a page several times the size of its document. */
  private static final int PAGE_BYTES = 4 * Verifier.MAX_BYTES;

  private final Mirror mirror;
  private final InventoryEntry entry;
  private final HostWarnings warnings;
  private final List<Finding> faults = new ArrayList<>();

  DocumentAudit(Mirror mirror, InventoryEntry entry, HostWarnings warnings) {
    this.mirror = mirror;
    this.entry = entry;
    this.warnings = warnings;
  }

  AuditReport.Document run(Verifier verifier, boolean makesThePage) {
    String path = entry.ref().path();
    byte[] bytes = read(path, Verifier.MAX_BYTES);
    Verified document = bytes == null ? null : verify(path, verifier.verify(bytes));
    if (bytes == null || document == null) {
      return new AuditReport.Document(entry.ref(), null, faults);
    }
    checkAgainstInventory(path, bytes, document.summary());
    PithId id = entry.ref().id();
    if (document instanceof VerifiedBundle bundle) {
      expect(
          Sha256.of(bytes),
          Fault.COPIES_DIFFER.at(Layout.wellKnownBundle(id), "it differs from " + path));
      expect(
          Sha256.of(bundle.stateBytes()),
          Fault.WRONG_STATE.at(Layout.state(id), "it is not the state that the bundle signs"));
    }
    if (makesThePage) {
      checkPage(document);
    }
    return new AuditReport.Document(entry.ref(), document.summary(), faults);
  }

  private @Nullable Verified verify(String path, Outcome outcome) {
    if (outcome instanceof Verified document
        && DocumentRef.of(document.summary()).equals(entry.ref())) {
      return document;
    }
    faults.add(
        outcome instanceof Outcome.Rejected rejected
            ? Finding.of(path, rejected.problem())
            : Fault.WRONG_DOCUMENT.at(
                path,
                outcome instanceof Verified other
                    ? "it holds the "
                        + other.summary().kind().id()
                        + " of "
                        + other.summary().number()
                    : "it is not a Pith document"));
    return null;
  }

  private void checkAgainstInventory(String path, byte[] bytes, Summary summary) {
    InventoryEntry actual = InventoryEntry.of(summary);
    if (!Sha256.of(bytes).equals(entry.sha256()) || bytes.length != entry.size()) {
      faults.add(
          Mirror.mismatch(
              bytes,
              entry.sha256(),
              Fault.INVENTORY_MISMATCH.at(
                  path, "it does not have the size and digest that the inventory lists")));
    } else if (!actual.builtAt().equals(entry.builtAt())
        || !actual.contentDigest().equals(entry.contentDigest())
        || (entry.subject() != null && !entry.subject().equals(actual.subject()))) {
      faults.add(
          Fault.INVENTORY_MISMATCH.at(
              path, "the inventory misstates its date, content digest or subject"));
    }
  }

  private void expect(Sha256 expected, Finding otherwise) {
    byte[] found = read(otherwise.path(), Verifier.MAX_BYTES);
    if (found != null && !Sha256.of(found).equals(expected)) {
      faults.add(Mirror.mismatch(found, expected, otherwise));
    }
  }

  private void checkPage(Verified document) {
    String path = Layout.folder(document.summary().id());
    byte[] bytes = read(path, PAGE_BYTES);
    if (bytes == null) {
      return;
    }
    faults.addAll(PageAudit.faults(path, bytes, document, null));
  }

  private byte @Nullable [] read(String path, int limit) {
    try {
      Response response = mirror.read(path, limit);
      Optional<Finding> absence = mirror.absence(path, response);
      if (absence.isEmpty()) {
        warnings.inspect(path, response);
        return response.body();
      }
      faults.add(absence.get());
    } catch (TransferException e) {
      faults.add(Fault.UNREADABLE_FILE.at(path, e.reason()));
    }
    return null;
  }
}
