package org.pithmirror.bibliography;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.Remark.Cause;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Text;

/**
 * A reference, and what the signed records say of it. The site's {@code check/verdict.js} does the
 * same, and both run {@code vectors/verdicts.txt}.
 *
 * @param record the version that was cited or, failing that, the latest; absent if none is known
 */
public record CheckedReference(
    ListEntry entry,
    @Nullable SignedVersion record,
    boolean isTitleCompared,
    List<Remark> remarks) {
  /**
   * Judges a reference by the records of its paper.
   *
   * @param versions all that are known of the paper, the latest last
   * @param failure why more may exist, as a clause; empty if every source answered
   */
  public static CheckedReference of(ListEntry entry, List<SignedVersion> versions, String failure) {
    Identifier cited = entry.identifier();
    if (cited == null) {
      return unchecked(
          entry,
          entry.kind() == ListEntry.Kind.UNREADABLE
              ? new Remark(Cause.UNREADABLE_ENTRY, "It cannot be read: " + entry.remark() + ".")
              : new Remark(Cause.NO_IDENTIFIER, "It has no arXiv id or Pith Number."));
    }
    Remark failed =
        new Remark(Cause.TRANSFER_FAILED, "A record could not be had: " + failure + ".");
    List<SignedVersion> named =
        versions.stream().filter(known -> cited.matches(known.id(), known.source())).toList();
    if (cited instanceof Identifier.Pith && named.size() > 1) {
      return unchecked(
          entry,
          new Remark(Cause.NOT_FOUND, "Several records start so. Give the whole Pith Number."));
    }
    if (versions.isEmpty()) {
      return unchecked(entry, failure.isEmpty() ? notFound(cited) : failed);
    }
    SignedVersion latest = versions.get(versions.size() - 1);
    SignedVersion record = named.isEmpty() ? latest : named.get(named.size() - 1);
    List<SignedVersion> titled =
        versions.stream().filter(known -> !known.title().isEmpty()).toList();
    Optional<CitedTitle> title = CitedTitle.of(entry.title()).filter(unused -> !titled.isEmpty());
    List<Remark> remarks = new ArrayList<>();
    if (title.isPresent() && titled.stream().noneMatch(known -> title.get().isOf(known.title()))) {
      remarks.add(mismatch(entry, titled, latest));
    }
    if (latest.isWithdrawn()) {
      remarks.add(
          new Remark(
              Cause.WITHDRAWN_ON_ARXIV,
              "arXiv says that the paper was withdrawn. No signature covers that."));
    }
    remarks.addAll(record.notices());
    int version =
        cited instanceof Identifier.Arxiv arxiv ? arxiv.version() : record.source().version();
    if (version > 0 && version < latest.source().version()) {
      remarks.add(
          new Remark(
              Cause.NEWER_VERSION,
              "It cites version "
                  + version
                  + ", and version "
                  + latest.source().version()
                  + " exists."));
    }
    if (!failure.isEmpty()) {
      remarks.add(failed);
    } else if (version > latest.source().version()) {
      remarks.add(notFound(cited));
    }
    return new CheckedReference(entry, record, title.isPresent(), remarks);
  }

  public Remark.Status status() {
    return remarks.stream()
        .map(remark -> remark.cause().status())
        .min(Comparator.naturalOrder())
        .orElse(Remark.Status.FINE);
  }

  public boolean has(Cause cause) {
    return remarks.stream().anyMatch(remark -> remark.cause() == cause);
  }

  private static CheckedReference unchecked(ListEntry entry, Remark why) {
    return new CheckedReference(entry, null, false, List.of(why));
  }

  private static Remark notFound(Identifier cited) {
    return new Remark(Cause.NOT_FOUND, "No signed record of " + cited + " was found.");
  }

  private static Remark mismatch(
      ListEntry entry, List<SignedVersion> titled, SignedVersion latest) {
    SignedVersion shown = titled.get(titled.size() - 1);
    return new Remark(
        Cause.TITLE_MISMATCH,
        "It is cited as \u201c%s\u201d, but the signed title of %s is \u201c%s\u201d. The id may be mistyped, or the reference invented%s."
            .formatted(
                Tex.readable(entry.title()),
                Text.clean(shown.source().label()),
                Tex.readable(shown.title()),
                titled.size() < latest.source().version()
                    ? ", unless a version that was not found had that title"
                    : ""));
  }
}
