package org.pithmirror.protocol;

import java.util.Set;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;

/** Names the innocent cause of a wrong digest: a tool that wrote {@code 1.0} as {@code 1}. */
final class RewrittenNumbers {
  private static final Set<Code> MISMATCHES =
      Set.of(
          Code.CANONICAL_DIGEST_MISMATCH, Code.STATE_DIGEST_MISMATCH, Code.BUNDLE_DIGEST_MISMATCH);
  private static final Set<String> ALWAYS_WHOLE =
      Set.of(
          "critical",
          "advisory",
          "informational",
          "ref_index",
          "resolved_work",
          "internal_anchors");

  private RewrittenNumbers() {}

  static Problem explain(Problem problem, JsonObject document) {
    return MISMATCHES.contains(problem.code()) && mayHaveBeenAFraction("", document)
        ? new Problem(
            problem.code(),
            problem.message()
                + " (if the file went through jq or a script, a number such as 1.0 may have become"
                + " 1, which changes the digest)")
        : problem;
  }

  private static boolean mayHaveBeenAFraction(String key, Json value) {
    if (value instanceof JsonObject object) {
      return object.anyMember(RewrittenNumbers::mayHaveBeenAFraction);
    }
    if (value instanceof JsonArray array) {
      return array.items().stream().anyMatch(item -> mayHaveBeenAFraction(key, item));
    }
    return value instanceof JsonNumber number
        && number.text().indexOf('.') < 0
        && !(key.endsWith("count") || key.endsWith("version") || ALWAYS_WHOLE.contains(key));
  }
}
