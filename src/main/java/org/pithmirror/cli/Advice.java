package org.pithmirror.cli;

import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.store.FileResult;

/** The next step for each reason to reject a file. */
final class Advice {
  private Advice() {}

  /** One line: the file, the cause, its code and the next step. */
  static String describe(FileResult result, Problem problem) {
    return Paths.shown(result.file())
        + ": "
        + withCode(problem)
        + "."
        + (result.status() == FileResult.Status.REJECTED ? " " + nextStep(problem.code()) : "");
  }

  static String withCode(Problem problem) {
    return problem.message() + " [" + problem.code().id() + "]";
  }

  static String nextStep(Code code) {
    return switch (code) {
      case UNREADABLE_FILE -> "Mend its permissions or its link, or remove it.";
      case EMPTY_FILE, HTML_PAGE, SERVER_ERROR, TRUNCATED, FAILED_DOWNLOAD ->
          "The download failed: fetch it again, or remove the file.";
      case ARCHIVE -> "Take its documents with `import`, and keep it outside the input.";
      case RETIRED_KEY -> "Fetch a copy that a current key has signed, or remove the file.";
      case ARXIV_MISMATCH -> "Remove the file, and run `enrich` again.";
      case INVALID_ENCODING -> "Fetch it again, and save it as UTF-8.";
      case TOO_LARGE, TOO_DEEP -> "Move it out of the input.";
      case BUNDLE_ARRAY, TRAILING_DATA -> "Put each document in a file of its own.";
      case UNKNOWN_TYPE, UNKNOWN_VERSION, UNKNOWN_ALGORITHM ->
          "Look for a newer pith-mirror, or fetch the document again.";
      case UNTRUSTED_BUNDLE_SIGNATURE, UNTRUSTED_RECEIPT ->
          "Add that key to trusted_keys only if the registry itself confirms it.";
      default ->
          "The file is damaged or was altered: run `update`, or fetch it again, to repair it.";
    };
  }
}
