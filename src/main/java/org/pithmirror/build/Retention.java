package org.pithmirror.build;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.input.Catalog;
import org.pithmirror.input.InputFile;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.run.Parallel;

/**
 * A rejected file may be the damaged copy of a published document. So while there is one, published
 * documents that still verify compete with the input, and are neither dropped nor rolled back.
 */
final class Retention {
  private Retention() {}

  /** The published documents that verify and that differ from the catalog's. */
  static List<InputFile.Accepted> candidates(
      List<DocumentRef> published, Path output, Catalog catalog, Verifier verifier) {
    Queue<InputFile.Accepted> found = new ConcurrentLinkedQueue<>();
    Parallel.forEach(
        published, ref -> candidate(ref, output, catalog, verifier).ifPresent(found::add));
    return List.copyOf(found);
  }

  private static Optional<InputFile.Accepted> candidate(
      DocumentRef ref, Path output, Catalog catalog, Verifier verifier) {
    Optional<Sha256> chosen =
        catalog.find(ref.id(), ref.kind()).map(file -> file.summary().sha256());
    for (String copy : ref.copies()) {
      Path file = output.resolve(copy);
      byte[] bytes;
      try {
        bytes = Paths.readUpTo(file, Verifier.MAX_BYTES);
      } catch (NoSuchFileException gone) {
        continue;
      } catch (IOException e) {
        throw CannotRunException.io("read", file, e);
      }
      if (chosen.equals(Optional.of(Sha256.of(bytes)))) {
        return Optional.empty();
      }
      if (InputFile.of(file, verifier.verify(bytes)) instanceof InputFile.Accepted kept
          && DocumentRef.of(kept.summary()).equals(ref)) {
        return Optional.of(kept);
      }
    }
    return Optional.empty();
  }
}
