package org.pithmirror.source;

import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;

/** Something wrong with a mirror, at a path from its root. The codes are a public promise. */
public record Finding(String path, Code code, String message) {
  public Problem problem() {
    return new Problem(code, path + ": " + message);
  }

  public static Finding of(String path, Problem problem) {
    return new Finding(path, problem.code(), problem.message());
  }
}
