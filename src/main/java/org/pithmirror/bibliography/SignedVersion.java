package org.pithmirror.bibliography;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.IntegrityFinding;
import org.pithmirror.protocol.IntegrityFindings;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.text.EventWords;
import org.pithmirror.text.Shown;
import org.pithmirror.text.Text;

/**
 * What a check needs of one verified document.
 *
 * @param title raw TeX; empty where no signature covers one
 * @param isWithdrawn by arXiv's unsigned word
 * @param notices its corrections, the findings that stand, and any loss of events
 */
public record SignedVersion(
    PithId id,
    String number,
    PaperRef source,
    String title,
    boolean isBundle,
    boolean isWithdrawn,
    List<Remark> notices) {
  /** The summary is as the store has it, with any alarm. */
  public static SignedVersion of(Verified document, Summary summary, boolean isWithdrawn) {
    List<Remark> notices = new ArrayList<>();
    if (document instanceof VerifiedBundle bundle) {
      bundle.events().applied().stream()
          .filter(event -> event.type().equals(Event.CORRECTION))
          .forEach(event -> notices.add(correction(event)));
      IntegrityFindings.of(bundle.events()).stream()
          .filter(finding -> !finding.withdrawn())
          .forEach(finding -> notices.add(finding(finding)));
    }
    if (summary.warnings().stream().anyMatch(warning -> warning.code() == Code.EVENT_DROPPED)) {
      notices.add(
          new Remark(
              Remark.Cause.EVENT_DROPPED,
              "The latest bundle lacks a signed event that an earlier one has. The mirror keeps"
                  + " both, and the record's page shows the event."));
    }
    return new SignedVersion(
        summary.id(),
        summary.number(),
        summary.source(),
        Shown.title(document.title()),
        document instanceof VerifiedBundle,
        isWithdrawn,
        notices);
  }

  private static Remark correction(Event event) {
    String words = EventWords.of(event.json());
    return new Remark(
        Remark.Cause.CORRECTED,
        "A correction, signed by "
            + (event.trusted() ? "a trusted key" : "a key that nobody here vouches for")
            + (words.isEmpty() ? ", has no text." : ", says: " + words));
  }

  private static Remark finding(IntegrityFinding finding) {
    String about =
        Stream.of(
                finding.severity(),
                EventWords.name(finding.type()),
                finding.work().isEmpty() ? "" : "of the cited work " + finding.work())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    return new Remark(
        Remark.Cause.INTEGRITY_FINDING,
        "A signed automatic finding, which is no verdict on the paper"
            + Text.shorten(Text.clean(": " + about + ". " + finding.note()), 800));
  }
}
