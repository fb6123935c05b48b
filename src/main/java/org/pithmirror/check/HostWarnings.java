package org.pithmirror.check;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.pithmirror.format.Layout;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Response;
import org.pithmirror.source.Source;

/** Faults of the host that leave the documents intact. Each kind is reported once. */
final class HostWarnings {
  private final Map<String, Finding> byCode = new ConcurrentHashMap<>();

  void inspect(String path, Response response) {
    boolean isJson = path.endsWith(".json");
    response
        .headers()
        .ifPresent(
            headers -> {
              String expected = isJson ? "application/json" : "text/html";
              if (!headers.contentType().toLowerCase(Locale.ROOT).startsWith(expected)) {
                add(
                    new Finding(
                        path,
                        Code.WRONG_CONTENT_TYPE,
                        "it is served as \""
                            + headers.contentType()
                            + "\". Have the host send "
                            + expected));
              }
              if (isJson && headers.allowOrigin().isEmpty()) {
                add(
                    new Finding(
                        path,
                        Code.MISSING_CORS,
                        "scripts on other sites cannot read it. Have the host send"
                            + " Access-Control-Allow-Origin: * with JSON"));
              }
            });
    if (!isJson && new String(response.body(), StandardCharsets.ISO_8859_1).contains("\r\n")) {
      add(Source.lineEndings(path));
    }
  }

  void probeMissingFile(Source mirror) {
    String path = Layout.bundle(new PithId("A".repeat(PithId.LENGTH)));
    try {
      if (mirror.read(path, Verifier.MAX_BYTES).isOk()) {
        add(
            new Finding(
                path,
                Code.HOME_PAGE_FOR_MISSING_FILE,
                "the host answers a missing file with a page and status 200. Publish the top-level"
                    + " 404.html, and turn off any catch-all rewrite"));
      }
    } catch (TransferException e) {
      add(
          new Finding(
              path,
              Code.UNREADABLE_FILE,
              "a missing file should give status 404, but " + e.reason()));
    }
  }

  List<Finding> list() {
    return List.copyOf(new TreeMap<>(byCode).values());
  }

  private void add(Finding warning) {
    byCode.merge(warning.code().id(), warning, (a, b) -> a.path().compareTo(b.path()) <= 0 ? a : b);
  }
}
