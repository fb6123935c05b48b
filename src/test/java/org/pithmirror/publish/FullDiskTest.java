package org.pithmirror.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.newer;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Feature;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Workspace;

/**
 * The output is on an in-memory file system of a fixed size, and without hard links, so the
 * fallback to copies runs too.
 */
class FullDiskTest {
  private static final int BLOCK = 1024;
  private static final int DISK = 2500 * BLOCK;

  @Test
  void whereverTheDiskFillsNoFileIsTornAndTheNextBuildRepairs(@TempDir Path home)
      throws IOException {
    Workspace site = new Workspace(home);
    site.fill(2);
    Map<String, String> small = site.cleanTree();
    int failures = 0;
    for (int freeBlocks = 0; freeBlocks < 260; freeBlocks += 9) {
      try (FileSystem disk =
          Jimfs.newFileSystem(
              Configuration.unix().toBuilder()
                  .setBlockSize(BLOCK)
                  .setMaxSize(DISK)
                  .setSupportedFeatures(Feature.FILE_CHANNEL)
                  .build())) {
        Path output = disk.getPath("/out");
        Builds.run(site, output);
        Files.write(
            disk.getPath("/ballast"),
            new byte[(int) Files.getFileStore(output).getUsableSpace() - freeBlocks * BLOCK]);
        for (int n = 0; n < 4; n++) {
          site.put("more/" + n + ".json", newer(bundle(n + 1)));
        }
        Map<String, String> large = site.cleanTree();
        try {
          Builds.run(site, output);
        } catch (CannotRunException full) {
          failures++;
          assertThat(full).hasMessageContaining("Free some space");
        }
        Workspace.tree(output)
            .forEach(
                (path, digest) ->
                    assertThat(
                            path.equals(".pith-mirror/leaving.txt")
                                || digest.equals(small.get(path))
                                || digest.equals(large.get(path)))
                        .as(path)
                        .isTrue());

        Files.delete(disk.getPath("/ballast"));
        Paths.deleteTree(site.input.resolve("more"));
        Builds.run(site, output);
        assertThat(Workspace.tree(output)).isEqualTo(small);
      }
    }
    assertThat(failures).isGreaterThan(10);
  }
}
