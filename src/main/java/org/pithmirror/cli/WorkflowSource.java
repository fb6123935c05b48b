package org.pithmirror.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where pith-mirror itself lives on GitHub. Both parts are safe in YAML and in an address.
 *
 * @param ref a tag, a commit or a branch
 */
record WorkflowSource(String repository, String ref) {
  private static final String BRANCH = "main";
  private static final Pattern FORM =
      Pattern.compile(
          "(?:https://github\\.com/|git@github\\.com:)?(\\w[\\w-]*/[\\w.-]+?)(?:\\.git)?/?"
              + "(?:@(\\w[\\w./+-]*))?");

  /** It also takes the repository's address, as copied from a browser or for cloning. */
  static WorkflowSource parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    Subcommand.require(
        form.matches(),
        "--github: \""
            + text
            + "\" is not OWNER/REPO or OWNER/REPO@REF. Name the repository that pith-mirror itself"
            + " lives in.");
    return new WorkflowSource(form.group(1), form.group(2) == null ? BRANCH : form.group(2));
  }

  String workflow() {
    return repository + "/.github/workflows/mirror.yml@" + ref;
  }

  boolean isMainBranch() {
    return ref.equals(BRANCH);
  }
}
