package org.pithmirror.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.pithmirror.io.Progress;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.text.Text;

/**
 * The two streams and the environment. What is printed may quote a document, so it loses its
 * control characters.
 */
record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    boolean interactive,
    Map<String, String> environment) {
  /** With nothing to read. */
  Terminal(PrintWriter out, PrintWriter err, boolean interactive, Map<String, String> environment) {
    this(InputStream.nullInputStream(), out, err, interactive, environment);
  }

  /** JSON text, or a piece of it, with the same meaning and nothing that a terminal obeys. */
  static String safeJson(String json) {
    StringBuilder safe = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char next = json.charAt(i);
      if (next > ' ' && Text.isUnwanted(next)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        safe.append(next);
      }
    }
    return safe.toString();
  }

  void json(Json value) {
    out.println(safeJson(JsonWriter.indented(value)));
  }

  void result(String line) {
    out.println(printable(line));
  }

  void message(String line) {
    out.flush();
    err.println(printable(line));
    err.flush();
  }

  void warn(String message) {
    message("warning: " + message);
  }

  Progress progress() {
    return (label, total) -> new ProgressLine(this, label, total, System::nanoTime);
  }

  static boolean errorStreamIsInteractive() {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException notLinux) {
      return System.getenv("CI") == null && hasConsole();
    }
  }

  // On JDK 22 to 24 there is a console even without a terminal, which at worst puts a bar in a log.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    return System.console() != null;
  }

  private static String printable(String line) {
    StringBuilder text = new StringBuilder(line);
    for (int i = 0; i < text.length(); i++) {
      if (Text.isUnwanted(text.charAt(i))) {
        text.setCharAt(i, '\uFFFD');
      }
    }
    return text.toString();
  }
}
