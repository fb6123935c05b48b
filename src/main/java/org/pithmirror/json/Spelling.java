package org.pithmirror.json;

/**
 * Where the members of an object that was read lie in the compact text of its document. Each token
 * is spelled once, as it is read, and every digest and file after that copies ranges.
 */
final class Spelling {
  private final JsonText text;
  private final int[] marks;

  /**
   * The marks are where each key and each value starts, and then where the object has ended. There
   * is at least one member.
   */
  Spelling(JsonText text, int[] marks) {
    this.text = text;
    this.marks = marks;
  }

  ByteRange valueRange(int member) {
    return new ByteRange(marks[2 * member + 1], marks[2 * member + 2] - 1);
  }

  void copyObject(JsonText out) {
    out.put(text, marks[0] - 1, marks[marks.length - 1]);
  }

  void copyKeyAndColon(int member, JsonText out) {
    out.put(text, marks[2 * member], marks[2 * member + 1]);
  }

  void copyMember(int member, JsonText out) {
    out.put(text, marks[2 * member], marks[2 * member + 2] - 1);
  }
}
