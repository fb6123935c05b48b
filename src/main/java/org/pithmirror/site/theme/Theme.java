package org.pithmirror.site.theme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pithmirror.config.OperatorText;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.files.Paths;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.run.Release;

/** The built-in theme, overridden file by file from the operator's folder. */
public final class Theme {
  /**
   * Listed, not discovered: a page deleted from {@code templates/} must not live on in {@code
   * target/classes}.
   */
  static final List<String> BUILT_IN =
      new String(Release.resource("org/pithmirror/theme.txt"), UTF_8).lines().toList();

  private final Path folder;
  private final SortedMap<String, byte[]> files = new TreeMap<>();
  private final List<Path> overrides = new ArrayList<>();

  public Theme(Path folder) {
    this.folder = folder;
    if (Files.isDirectory(folder)) {
      read(folder, "");
    }
    for (String name : BUILT_IN) {
      files.computeIfAbsent(name, absent -> Release.resource("org/pithmirror/theme/" + name));
    }
  }

  /** The operator's files that were read. */
  public List<Path> overrides() {
    return overrides;
  }

  public List<String> namesUnder(String prefix) {
    return files.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
  }

  public byte[] bytes(String name) {
    return requireNonNull(files.get(name), name);
  }

  String text(String name) {
    return OperatorText.decode(bytes(name), shown(name));
  }

  /** Only these can be included, since only they are covered by {@link #fingerprint()}. */
  boolean isTemplate(String name) {
    return files.containsKey(name) && !name.startsWith(Layout.ASSETS) && !name.startsWith("pages/");
  }

  /** Covers the templates. Assets and pages are parts, with fingerprints of their own. */
  public long fingerprint() {
    long hash = 0;
    for (String name : files.keySet()) {
      if (isTemplate(name)) {
        hash = Fingerprint.mix(Fingerprint.mix(hash, name), fingerprint(name));
      }
    }
    return hash;
  }

  public long fingerprint(String name) {
    return Sha256.of(bytes(name)).a();
  }

  /** The file as an error should name it. */
  public String shown(String name) {
    return overrides.contains(folder.resolve(name))
        ? Paths.shown(folder.resolve(name))
        : "built-in " + name;
  }

  private void read(Path path, String name) {
    try {
      if (Files.isDirectory(path)) {
        for (Path entry : Paths.list(path)) {
          String entryName = String.valueOf(entry.getFileName());
          if (!entryName.startsWith(".")) {
            read(entry, name.isEmpty() ? entryName : name + "/" + entryName);
          }
        }
      } else if (Layout.isSafe(name)) {
        files.put(name, Files.readAllBytes(path));
        overrides.add(path);
      } else {
        throw new CannotRunException(
            Paths.shown(path)
                + ": some systems cannot hold this name. Rename it without ':', '\\' or a closing"
                + " dot.");
      }
    } catch (IOException e) {
      throw CannotRunException.io("read", path, e);
    }
  }
}
