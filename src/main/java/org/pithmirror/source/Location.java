package org.pithmirror.source;

import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.io.TransferException;

/** Where a mirror is: at a URL or in a folder. */
public sealed interface Location {
  /**
   * Reads a URL, or the path of a folder that exists.
   *
   * @throws IllegalArgumentException with the cause, in words for the operator
   */
  static Location parse(String text) {
    if (text.contains("://")) {
      return new Url(BaseUrl.parse(text));
    }
    if (!Files.isDirectory(Path.of(text))) {
      throw new IllegalArgumentException(
          "there is no folder " + text + "; for a site, start with https://");
    }
    return new Folder(Path.of(text));
  }

  /** The addresses that naming this location lets requests reach. */
  List<BaseUrl> urls();

  /** Reads a file by its path from the mirror's root. No path leads outside that root. */
  Response read(Supplier<Web> web, String path, int limit, Duration atMost)
      throws TransferException;

  record Url(BaseUrl base) implements Location {
    @Override
    public List<BaseUrl> urls() {
      return List.of(base);
    }

    @Override
    public Response read(Supplier<Web> web, String path, int limit, Duration atMost)
        throws TransferException {
      return web.get().get(URI.create(base.resolve(checked(path))), limit, atMost);
    }

    @Override
    public String toString() {
      return base.toString();
    }
  }

  record Folder(Path root) implements Location {
    @Override
    public List<BaseUrl> urls() {
      return List.of();
    }

    @Override
    public Response read(Supplier<Web> web, String path, int limit, Duration atMost)
        throws TransferException {
      Path file =
          root.resolve(checked(path.isEmpty() || path.endsWith("/") ? path + Layout.INDEX : path));
      try {
        if (!file.toRealPath().startsWith(root.toRealPath())) {
          throw new TransferException("it is a link that leads out of the mirror");
        }
        if (!Files.isRegularFile(file)) {
          return new Response(404, new byte[0], null);
        }
        byte[] bytes = Paths.readUpTo(file, limit);
        if (bytes.length > limit) {
          throw new TransferException("the file is over " + (limit >> 20) + " MiB");
        }
        return new Response(200, bytes, null);
      } catch (NoSuchFileException | AccessDeniedException e) {
        return new Response(e instanceof NoSuchFileException ? 404 : 403, new byte[0], null);
      } catch (IOException e) {
        throw new TransferException(CannotRunException.causeOf(e), e);
      }
    }

    @Override
    public String toString() {
      return Paths.shown(root);
    }
  }

  private static String checked(String path) throws TransferException {
    boolean plain =
        path.chars()
            .allMatch(c -> c < 0x80 && (Character.isLetterOrDigit(c) || "/._-".indexOf(c) >= 0));
    if (!plain
        || !Layout.isSafe(path.isEmpty() || path.endsWith("/") ? path + Layout.INDEX : path)) {
      throw new TransferException("the path could lead out of the mirror");
    }
    return path;
  }
}
