package org.pithmirror.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Which build of the program is running. */
public final class Release {
  private Release() {}

  public static String version() {
    return property("version");
  }

  public static String katexVersion() {
    return property("katex");
  }

  /**
   * Changes whenever the program's code does, so that no cache outlives the rules that filled it.
   */
  public static long fingerprint() {
    long hash =
        Fingerprint.mix(Fingerprint.of(version() + katexVersion()), Runtime.version().feature());
    try {
      Path code = location();
      if (!Files.isDirectory(code)) {
        return Fingerprint.mix(
            Fingerprint.mix(hash, Files.size(code)), Files.getLastModifiedTime(code).toMillis());
      }
      try (Stream<Path> files = Files.walk(code)) {
        for (Path file :
            files
                .filter(
                    path ->
                        Files.isRegularFile(path)
                            && !path.startsWith(code.resolve("org/pithmirror/theme")))
                .sorted()
                .toList()) {
          hash = Fingerprint.mix(hash, Arrays.hashCode(Files.readAllBytes(file)));
        }
      }
      return hash;
    } catch (IOException | IllegalArgumentException unknownCode) {
      return System.nanoTime();
    }
  }

  /** The jar, or the folder of classes under Maven. */
  public static Path location() {
    return Path.of(
        URI.create(Release.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** A file that ships with the program, by its path from the root of the class path. */
  public static byte[] resource(String path) {
    try (InputStream in = Release.class.getResourceAsStream("/" + path)) {
      return requireNonNull(in, path).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String property(String name) {
    return new String(resource("org/pithmirror/build.properties"), UTF_8)
        .lines()
        .filter(line -> line.startsWith(name + "="))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 1);
  }
}
