package org.pithmirror.output;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.input.Cache;
import org.pithmirror.layout.Layout;
import org.pithmirror.run.Parallel;
import org.pithmirror.site.Part;
import org.pithmirror.site.Site;

/** What it takes to turn the folder into the site, found without changing anything. */
public final class Survey {
  final Site site;
  final Stamps stamps;
  final List<List<Part>> shards = new ArrayList<>();

  /** In the same order whatever the threads do, so that an error is the same from run to run. */
  final List<Part> outdated = new ArrayList<>();

  final Set<Integer> changedShards = ConcurrentHashMap.newKeySet();
  final LongAdder ledgerBytes = new LongAdder();

  /** Paths of ours that the site no longer has. */
  final Set<String> stale = ConcurrentHashMap.newKeySet();

  /** Paths of ours that left one shard of the ledger for another. */
  final List<String> moved = new ArrayList<>();

  private final Path root;
  private final Ledger ledger;
  private final Set<String> topLevelNames;
  private final Queue<String> occupied = new ConcurrentLinkedQueue<>();
  private volatile boolean ledgerIncomplete;

  Survey(
      Path root,
      Set<String> topLevelNames,
      boolean isMirror,
      Site site,
      List<Part> parts,
      Cache cache) {
    this.root = root;
    this.topLevelNames = topLevelNames;
    this.ledger = new Ledger(root);
    this.site = site;
    this.stamps = new Stamps(cache, root, parts.size());
    for (int shard = 0; shard < Ledger.SHARDS; shard++) {
      shards.add(new ArrayList<>());
    }
    parts.forEach(part -> shards.get(Ledger.shardOf(part.key())).add(part));

    Parallel.map(IntStream.range(0, Ledger.SHARDS).boxed().toList(), this::surveyShard)
        .forEach(outdated::addAll);
    ledger.read(Ledger.LEAVING).ifPresent(stale::addAll);
    if (ledgerIncomplete && isMirror) {
      stale.addAll(ledger.recognise());
    } else {
      refuseToOverwrite();
    }
    if (!stale.isEmpty()) {
      parts.forEach(part -> part.paths().stream().filter(stale::remove).forEach(moved::add));
    }
  }

  public boolean removesDocuments() {
    return stale.stream().anyMatch(path -> Layout.documentAt(path).isPresent());
  }

  List<String> pathsOf(int shard) {
    List<String> paths = new ArrayList<>();
    shards.get(shard).forEach(part -> paths.addAll(part.paths()));
    return paths;
  }

  /** Returns its outdated parts. */
  private List<Part> surveyShard(int shard) {
    List<Part> toRender = new ArrayList<>();
    List<String> wanted = new ArrayList<>();
    for (Part part : shards.get(shard)) {
      List<String> paths = part.paths();
      wanted.addAll(paths);
      Optional<PartStamp> stamp =
          stamps.knowsNothing() || !mayExist(paths.get(0))
              ? Optional.empty()
              : PartStamp.of(root::resolve, part, paths, site.fingerprint());
      if (stamp.isPresent() && stamps.wasSeen(stamp.get())) {
        stamps.add(stamp.get());
      } else {
        toRender.add(part);
      }
    }
    byte[] encoded = Ledger.encode(wanted);
    ledgerBytes.add(encoded.length);
    if (!Arrays.equals(encoded, ledger.bytes(Ledger.path(shard)))) {
      compareWithLedger(shard, wanted);
    }
    return toRender;
  }

  private void compareWithLedger(int shard, List<String> wanted) {
    changedShards.add(shard);
    Optional<List<String>> listed = ledger.read(Ledger.path(shard));
    if (listed.isEmpty()) {
      ledgerIncomplete = true;
    }
    Set<String> unwanted = new HashSet<>(listed.orElse(List.of()));
    for (String path : wanted) {
      if (!unwanted.remove(path) && mayExist(path) && Files.exists(root.resolve(path))) {
        occupied.add(path);
      }
    }
    stale.addAll(unwanted);
  }

  /** Spares a first build one system call for each file. */
  private boolean mayExist(String path) {
    int slash = path.indexOf('/');
    return topLevelNames.contains(slash < 0 ? path : path.substring(0, slash));
  }

  private void refuseToOverwrite() {
    occupied.stream()
        .filter(
            path ->
                !stale.contains(path)
                    && !Layout.HOST_FILES.contains(path)
                    && !Files.isDirectory(root.resolve(path)))
        .sorted()
        .findFirst()
        .ifPresent(
            path -> {
              throw new CannotRunException(
                  Paths.shown(root.resolve(path))
                      + ": the site needs this path, but pith-mirror did not write the file there."
                      + " Move it away and build again. Nothing was changed.");
            });
  }
}
