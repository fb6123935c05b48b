package org.pithmirror.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.pithmirror.io.Fingerprint;

/**
 * A section that is rendered whole, and is usually one file.
 *
 * @param name that file's path
 * @param shape a fingerprint of all that its bytes depend on
 */
public record Part(String name, Stage stage, long shape, Supplier<List<SiteFile>> files)
    implements Section {
  public static Part file(Stage stage, String path, long fingerprint, Supplier<byte[]> content) {
    return new Part(path, stage, fingerprint, () -> List.of(new SiteFile(path, content.get())));
  }

  public static Part text(Stage stage, String path, String text) {
    return file(stage, path, Fingerprint.of(text), () -> text.getBytes(UTF_8));
  }

  @Override
  public void startOver(Consumer<String> due) {
    due.accept("");
  }

  @Override
  public List<SiteFile> render(String key) {
    return files.get();
  }
}
