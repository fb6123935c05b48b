package org.pithmirror.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.pithmirror.format.Item;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;

/** What a built site has of one ID. It passes the same checks as a download. */
final class PublishedCopies {
  /** The outcome is a verified document of that ID, or its arXiv file. */
  record Copy(Path path, Outcome outcome) {}

  private PublishedCopies() {}

  /** The copies that differ from what is held and from each other, the arXiv file last. */
  static List<Copy> of(PithId id, Path site, List<Item> held, Trust trust) {
    Set<Sha256> known =
        held.stream().map(Item::sha256).collect(Collectors.toCollection(HashSet::new));
    List<Copy> copies = new ArrayList<>();
    for (Path path : paths(id, site)) {
      Optional<byte[]> bytes = Paths.readRegular(path, Verifier.MAX_BYTES);
      Outcome outcome =
          bytes.isPresent() && known.add(Sha256.of(bytes.get())) ? trust.check(bytes.get()) : null;
      if ((outcome instanceof Verified document && document.summary().id().equals(id))
          || (outcome instanceof Outcome.Arxiv arxiv && arxiv.file().id().equals(id))) {
        copies.add(new Copy(path, outcome));
      }
    }
    return copies;
  }

  private static List<Path> paths(PithId id, Path site) {
    List<Path> paths =
        new ArrayList<>(
            List.of(
                site.resolve(Layout.bundle(id)),
                site.resolve(Layout.wellKnownBundle(id)),
                site.resolve(Layout.record(id))));
    Path history = site.resolve(Layout.history(id));
    try {
      paths.addAll(Files.isDirectory(history) ? Paths.list(history) : List.of());
    } catch (IOException e) {
      throw CannotRunException.io("read", history, e);
    }
    paths.add(site.resolve(Layout.arxiv(id)));
    return paths;
  }
}
