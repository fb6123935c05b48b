package org.pithmirror.site.data;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.format.Layout;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.journal.OperatorKey;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;

/** The journal as the site publishes it: the operator's files, unchanged. */
public final class JournalFiles {
  private JournalFiles() {}

  public static List<Part> parts(Journal journal) {
    List<Part> parts = new ArrayList<>();
    for (Journal.Link link : journal.links()) {
      parts.add(
          Part.file(
              Section.Stage.LISTINGS,
              Layout.JOURNAL + JournalHead.entryName(link.sequence()),
              link.sha256().fingerprint(),
              () -> journal.bytes(link)));
      if (!link.signer().isEmpty()) {
        copy(journal, JournalHead.signatureName(link.sequence()), parts);
      }
    }
    journal
        .latest()
        .ifPresent(
            latest -> {
              copy(journal, OperatorKey.FILE, parts);
              parts.add(
                  Part.file(
                      Section.Stage.ENTRANCES,
                      Layout.JOURNAL + JournalHead.FILE,
                      latest.sha256().fingerprint(),
                      latest.head()::bytes));
            });
    return parts;
  }

  private static void copy(Journal journal, String name, List<Part> parts) {
    journal
        .folder()
        .read(name)
        .ifPresent(
            bytes ->
                parts.add(
                    Part.file(
                        Section.Stage.LISTINGS,
                        Layout.JOURNAL + name,
                        Sha256.of(bytes).fingerprint(),
                        () -> bytes)));
  }
}
