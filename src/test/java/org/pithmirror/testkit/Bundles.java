package org.pithmirror.testkit;

import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.editEvent;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.withEvent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.PithId;

/** A bundle as the registry might give it on later days. */
public final class Bundles {
  private Bundles() {}

  public static JsonObject corrected(JsonObject bundle, String text) {
    return withEvent(
        bundle, REGISTRY.event("correction", number(bundle), JsonObject.EMPTY.with("text", text)));
  }

  public static JsonObject dated(JsonObject bundle, String day) {
    return REGISTRY.sign(bundle.with("built_at", day + "T00:00:00Z"));
  }

  public static JsonObject withLaterSnapshot(JsonObject bundle) {
    return editEvent(bundle, 1, "created_at", "2026-08-15T00:00:00Z");
  }

  public static byte[] arxivFile(JsonObject document, String abstractText, String authors) {
    return new ArxivFile(new PithId(id(document)), abstractText, authors).bytes();
  }

  /** Flips one bit in the middle of a file, and leaves its size and modification time. */
  public static void rot(Path file) throws IOException {
    rot(file, (int) Files.size(file) / 2);
  }

  public static void rot(Path file, int position) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    byte[] bytes = Files.readAllBytes(file);
    bytes[position] ^= 1;
    Files.write(file, bytes);
    Files.setLastModifiedTime(file, time);
  }
}
