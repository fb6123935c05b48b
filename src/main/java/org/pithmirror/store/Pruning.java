package org.pithmirror.store;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Consumer;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.PithId;

/** Deletes what was taken down from the input. What only {@code select} leaves out stays. */
public final class Pruning {
  private Pruning() {}

  /** After the intake's scan. Damaged files go too, since they still hold the paper's text. */
  public static void run(Intake intake, Consumer<Path> deleted) {
    Store store = intake.store();
    for (PithId id : unwanted(store)) {
      if (store.objection(id).filter(reason -> reason.code() == Code.EXCLUDED).isPresent()) {
        // The documents go last: a run that is killed needs one to tell which paper this was.
        store.files().of(id).stream()
            .sorted(Comparator.comparing(file -> file instanceof InputFile.Accepted))
            .forEach(
                file -> {
                  DurableFiles.delete(file.path());
                  deleted.accept(file.path());
                });
      }
    }
  }

  private static Iterable<PithId> unwanted(Store store) {
    return store.index().stream(
        "SELECT DISTINCT id FROM file LEFT JOIN holding USING (id) WHERE id IS NOT NULL AND NOT"
            + " kept AND NOT coalesce(wanted, 0) ORDER BY id",
        row -> new PithId(row.text(1)));
  }
}
