package org.pithmirror.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.site.Part;

/**
 * A part's inputs and the state of its files in one number. If that number was seen after an
 * earlier build, the part is current.
 */
record PartStamp(long value, SiteSize size) {
  /** Empty if a file is missing or is not a plain file. */
  static Optional<PartStamp> of(
      Function<String, Path> locate, Part part, List<String> paths, long siteFingerprint) {
    long value = Fingerprint.mix(Fingerprint.mix(siteFingerprint, part.key()), part.fingerprint());
    SiteSize size = SiteSize.NOTHING;
    for (String path : paths) {
      BasicFileAttributes file;
      try {
        file =
            Files.readAttributes(
                locate.apply(path), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      } catch (IOException missing) {
        return Optional.empty();
      }
      if (!file.isRegularFile()) {
        return Optional.empty();
      }
      value =
          Fingerprint.mix(
              Fingerprint.mix(value, file.size()),
              file.lastModifiedTime().to(TimeUnit.NANOSECONDS));
      value = Fingerprint.mix(value, Objects.hashCode(file.fileKey()));
      size = size.plusFile(file.size());
    }
    return Optional.of(new PartStamp(value, size));
  }
}
