package org.pithmirror.format;

import org.pithmirror.json.JsonObject;

/** How many of a mirror's records have one copy, two, or more. Its own is one. */
public record CopyCounts(long one, long two, long more) {
  public static final CopyCounts NONE = new CopyCounts(0, 0, 0);

  /** With one more record, which that many other mirrors hold. */
  public CopyCounts plus(int elsewhere) {
    return new CopyCounts(
        one + (elsewhere == 0 ? 1 : 0),
        two + (elsewhere == 1 ? 1 : 0),
        more + (elsewhere > 1 ? 1 : 0));
  }

  public JsonObject toJson() {
    return JsonObject.builder().put("one", one).put("two", two).put("more", more).build();
  }
}
