package org.pithmirror.store;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.pithmirror.format.Item;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Evidence;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;

/**
 * Decides what one verified file adds to what is held of its ID, and puts it on the shelf if it
 * adds anything.
 */
record Placement(Store store, Shelf shelf, Offer offer) {
  Receipt place(InputFile.Accepted document, byte[] bytes) {
    Summary offered = document.summary();
    InputFile.Accepted current = shelf.choice().current(offered.kind());
    if (current == null) {
      shelf.add(document, Item.Role.of(offered.kind()), bytes);
      return Receipt.held(Result.of(offer.subject(), Result.Status.ADDED));
    }
    return offered.kind() == Kind.BUNDLE
        ? placeBundle(document, bytes, current)
        : placeRecord(document, bytes, current);
  }

  Receipt place(ArxivFile offered) {
    Choice held = shelf.choice();
    // Nothing signs the order of authors, but our own journal can show that it is the order we had.
    boolean takesOrder =
        offer.origin() == Offer.Origin.FIRST_HAND
            || store.journal().replay().lists(offered.id(), Sha256.of(offered.bytes()));
    ArxivFile file = takesOrder ? offered : offered.withoutAuthors();
    Enrichment confirmed =
        file.confirmedBy(held.main().summary(), held.main().contents()).orElse(null);
    if (confirmed == null) {
      return new Receipt(Receipt.Fate.MISMATCH, Result.failed(offer.subject(), held.mismatch()));
    }
    Enrichment current = held.enrichment();
    Result result = unchanged();
    if (current == null
        || !(confirmed.authors().isEmpty() || confirmed.authors().equals(current.authors()))) {
      shelf.putArxiv(confirmed);
      result =
          updated(
              confirmed.authors().isEmpty()
                  ? "the whole abstract was added"
                  : "the whole abstract and arXiv's order of authors were added");
    }
    return confirmed.authors().equals(file.authors())
        ? Receipt.held(result)
        : new Receipt(Receipt.Fate.HELD_WITHOUT_AUTHORS, result);
  }

  /**
   * No rule can tell false authors from true ones, so the registry's own copy has the last word.
   */
  private Receipt placeRecord(InputFile.Accepted record, byte[] bytes, InputFile.Accepted current) {
    boolean corrects =
        offer.origin() == Offer.Origin.REGISTRY
            && record.summary().flaws() <= current.summary().flaws()
            && !record.contents().authorsDigest().equals(current.contents().authorsDigest());
    if (corrects) {
      shelf.choice().documents(Kind.RECORD).forEach(old -> shelf.replace(old, record, bytes));
      return Receipt.held(
          updated("the registry's own copy replaced a record whose unsigned part differed"));
    }
    return improve(record, bytes, current, current);
  }

  private Receipt placeBundle(InputFile.Accepted bundle, byte[] bytes, InputFile.Accepted current) {
    Summary offered = bundle.summary();
    List<InputFile.Accepted> held = shelf.choice().documents(Kind.BUNDLE);
    InputFile.Accepted twin =
        held.stream()
            .filter(file -> file.summary().contentDigest().equals(offered.contentDigest()))
            .findFirst()
            .orElse(null);
    List<InputFile.Accepted> earlier =
        History.of(
                Choice.ranked(
                    Stream.concat(held.stream(), Stream.of(bundle)).toList(), Kind.BUNDLE))
            .earlier();
    if (Summary.PRECEDENCE.compare(offered, current.summary()) > 0
        && (!current.equals(twin) || FileNames.isHistory(current.path()))) {
      return Receipt.held(supersede(bundle, bytes, current, earlier.contains(current)));
    }
    if (twin != null) {
      return improve(bundle, bytes, twin, current);
    }
    if (earlier.contains(bundle)) {
      shelf.add(bundle, Item.Role.HISTORY, bytes);
      return Receipt.held(
          updated("an earlier bundle was kept, for evidence that no later one has"));
    }
    store.losses().noteOutdated(offered);
    return addsNothing(offered, true);
  }

  /**
   * A bundle that is still needed reaches the disk under its new name before its file is
   * overwritten.
   */
  private Result supersede(
      InputFile.Accepted bundle,
      byte[] bytes,
      InputFile.Accepted current,
      boolean currentIsNeeded) {
    if (FileNames.isHistory(current.path())) {
      shelf.add(bundle, Item.Role.BUNDLE, bytes);
    } else {
      if (currentIsNeeded) {
        shelf.add(current, Item.Role.HISTORY, store.savedBytes(current));
      } else {
        store.losses().noteOutdated(current.summary());
      }
      shelf.replace(current, bundle, bytes);
    }
    Set<Evidence> known = new HashSet<>(current.contents().evidence());
    List<Evidence> gained =
        bundle.contents().evidence().stream()
            .filter(piece -> piece.form() == Evidence.Form.EVENT && !known.contains(piece))
            .toList();
    return updated(
        (gained.isEmpty()
                ? "a later bundle, with no new event"
                : "a later bundle adds " + History.describe(gained))
            + (currentIsNeeded ? "; the one before is kept, for evidence that it lacks" : ""));
  }

  /** The twin is a held copy of the same signed content. */
  private Receipt improve(
      InputFile.Accepted document,
      byte[] bytes,
      InputFile.Accepted twin,
      InputFile.Accepted current) {
    if (document.summary().improvesOn(twin.summary())) {
      shelf.replace(twin, document, bytes);
      return Receipt.held(updated("a better copy replaced yours"));
    }
    return addsNothing(document.summary(), !twin.equals(current));
  }

  private Receipt addsNothing(Summary offered, boolean isOlder) {
    if (isOlder
        || shelf.choice().documents(offered.kind()).stream()
            .anyMatch(file -> file.summary().canBeImproved())) {
      Prospects.noteAddsNothing(store, offered, shelf.choice().items());
    }
    return isOlder
        ? new Receipt(
            Receipt.Fate.OLDER,
            unchanged()
                .withRemark(Code.OLDER_BUNDLE, "the source has an older bundle, so yours stays"))
        : Receipt.held(unchanged());
  }

  private Result unchanged() {
    return Result.of(offer.subject(), Result.Status.UNCHANGED);
  }

  private Result updated(String how) {
    return Result.of(offer.subject(), Result.Status.UPDATED).withNews(how);
  }
}
