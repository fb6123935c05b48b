package org.pithmirror.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipInputStream;

/**
 * Mirrors that earlier releases made, frozen as zips. Each has a config, an input folder, a copy of
 * the whole theme and the built site, less KaTeX. That of 82510be also has a signed journal with
 * its key, an earlier bundle, an arXiv file and a deposit.
 */
public final class Released {
  private Released() {}

  public static Workspace thaw(String commit, Path home) throws IOException {
    Workspace mirror = new Workspace(home);
    try (ZipInputStream zip =
        new ZipInputStream(
            Files.newInputStream(Path.of("src/test/resources/released-" + commit + ".zip")))) {
      for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        mirror.write(entry.getName(), zip.readAllBytes());
      }
    }
    return mirror;
  }
}
