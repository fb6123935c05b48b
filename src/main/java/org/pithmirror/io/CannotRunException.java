package org.pithmirror.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Locale;

/** The command cannot go on (status 2). The message names the file, the cause and the next step. */
public final class CannotRunException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CannotRunException(String message) {
    super(message);
  }

  public CannotRunException(String message, Throwable cause) {
    super(message, cause);
  }

  /** For example, {@code io("write", path, e)}. */
  public static CannotRunException io(String action, Path path, IOException e) {
    String cause = causeOf(e);
    String next =
        cause.contains("space") || cause.contains("quota")
            ? "Free some space"
            : "Check the path and its permissions";
    return new CannotRunException(
        Paths.shown(path)
            + ": cannot "
            + action
            + " it: "
            + cause
            + ". "
            + next
            + ", then run again.",
        e);
  }

  /** The system's reason in plain words, without the path that Java puts in its messages. */
  public static String causeOf(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof FileAlreadyExistsException || e instanceof NotDirectoryException) {
      return "a file is where a folder should be";
    }
    String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
    return reason == null ? e.getClass().getSimpleName() : reason.toLowerCase(Locale.ROOT);
  }
}
