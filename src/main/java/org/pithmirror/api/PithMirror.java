package org.pithmirror.api;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pithmirror.cli.Cli;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;

/** Verifies documents and runs commands. No method ends the JVM, and any thread may call one. */
public final class PithMirror {
  private PithMirror() {}

  /**
   * Makes the checks of the {@code verify} command on one document. It touches no file and no
   * network.
   *
   * @param document the JSON of a bundle or a record
   * @param keys the only keys that can vouch for it; with none, nothing is accepted
   * @return the verdict; bad bytes give {@link Verdict.Rejected}, not an exception
   */
  public static Verdict verify(byte[] document, Collection<TrustedKey> keys) {
    Outcome outcome = new Verifier(keys.stream().map(TrustedKey::key).toList()).verify(document);
    if (outcome instanceof Verified verified) {
      return accepted(verified.summary());
    }
    return outcome instanceof Outcome.Rejected rejected
        ? new Verdict.Rejected(problem(rejected.problem()))
        : new Verdict.NotADocument(problem(((Outcome.Skipped) outcome).reason()));
  }

  /**
   * Runs a command as the command line would. Relative paths start at the JVM's working folder. The
   * streams are written as UTF-8, flushed, and left open. {@code serve} returns once its thread is
   * interrupted.
   *
   * @param arguments such as {@code List.of("build", "--config", "mirror/site-config.yaml")}
   * @param environment the variables that the command sees, such as {@link System#getenv()}
   * @param in standard input
   * @param out standard output, for results
   * @param err standard error, for warnings and errors
   * @return the exit status: 0 fine, 1 something was rejected or failed a check, 2 could not run
   */
  public static int run(
      List<String> arguments,
      Map<String, String> environment,
      InputStream in,
      OutputStream out,
      OutputStream err) {
    return Cli.run(in, out, err, false, Map.copyOf(environment), arguments.toArray(new String[0]));
  }

  private static Verdict accepted(Summary summary) {
    return new Verdict.Accepted(
        summary.kind() == Kind.BUNDLE ? Verdict.Kind.BUNDLE : Verdict.Kind.RECORD,
        summary.number(),
        summary.source().label(),
        Optional.of(summary.title()).filter(title -> !title.isEmpty()),
        summary.keyFingerprint(),
        summary.warnings().stream().map(PithMirror::problem).toList());
  }

  private static Verdict.Problem problem(Problem problem) {
    return new Verdict.Problem(problem.code().id(), problem.message());
  }
}
