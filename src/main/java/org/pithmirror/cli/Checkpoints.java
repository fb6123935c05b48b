package org.pithmirror.cli;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.OperatorKey;
import org.pithmirror.store.Checkpoint;
import org.pithmirror.store.Store;

/** Writes a checkpoint with the key and the clock that the environment gives. */
final class Checkpoints {
  private static final String KEY = "PITH_MIRROR_KEY";

  private final Terminal terminal;
  private final OperatorKey.@Nullable Signer signer;

  /** A bad key or clock stops the command here, before any work. */
  Checkpoints(Terminal terminal) {
    this.terminal = terminal;
    String pem = terminal.environment().getOrDefault(KEY, "");
    this.signer =
        pem.isBlank()
            ? null
            : OperatorKey.Signer.parse(pem)
                .orElseThrow(
                    () ->
                        new CannotRunException(
                            KEY
                                + " is not an Ed25519 private key. Give it the whole text that"
                                + " `openssl genpkey -algorithm ed25519` writes, with its line"
                                + " breaks."));
    now(terminal);
  }

  /** SOURCE_DATE_EPOCH if it is set, and otherwise the clock, in whole seconds. */
  static Instant now(Terminal terminal) {
    String epoch = terminal.environment().getOrDefault("SOURCE_DATE_EPOCH", "").strip();
    Subcommand.require(
        epoch.matches("\\d{0,11}"),
        "SOURCE_DATE_EPOCH is not a number of seconds since 1970. Correct it, or unset it.");
    return Instant.ofEpochSecond(
        epoch.isEmpty() ? Instant.now().getEpochSecond() : Long.parseLong(epoch));
  }

  /** Returns a sentence on what was written. */
  String write(Store store) {
    if (signer == null
        && store.journal().latest().filter(last -> !last.signer().isEmpty()).isPresent()) {
      terminal.warn(
          KEY
              + " is not set, so this entry is unsigned, unlike the one before. `audit --key` will"
              + " fail until a signed one follows.");
    }
    List<Journal.Link> links = Checkpoint.write(store, now(terminal), signer);
    Journal.Link last = links.get(links.size() - 1);
    return "Journal "
        + (links.size() == 1 ? "entry " : "entries " + links.get(0).sequence() + " to ")
        + last.sequence()
        + (signer == null ? ", unsigned: " : ", signed: ")
        + Amounts.count(links.stream().mapToLong(Journal.Link::added).sum(), "file")
        + " added, "
        + Amounts.number(links.stream().mapToLong(Journal.Link::updated).sum())
        + " updated, "
        + Amounts.number(links.stream().mapToLong(Journal.Link::removed).sum())
        + " removed; "
        + Amounts.count(last.count(), "document")
        + " held. Its SHA-256 is "
        + last.sha256()
        + ".";
  }
}
