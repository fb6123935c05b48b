package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses a formula, so that what is written from it is well formed whatever the source was. */
final class Formula {
  static final Set<String> FONTS = TexTable.latex("fonts");
  static final Set<String> OPERATORS = TexTable.latex("operators");
  static final Set<String> SWITCHES = TexTable.latex("switches");
  static final Map<String, String> MARKS = TexTable.map(TexTable.LATEX.object("marks"));

  /** Commands whose argument is a delimiter. */
  static final Set<String> SIZES =
      Text.wordSet("left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr");

  private static final Set<String> UNARY = TexTable.latex("unary");
  private static final Set<String> BINARY = TexTable.latex("binary");
  private static final Set<String> BOXES = TexTable.latex("boxes");
  private static final Map<String, String> SUBSTITUTES =
      TexTable.map(TexTable.LATEX.object("substitutes"));
  private static final int DEEPEST = 20;

  sealed interface Node {}

  record Letter(String text) implements Node {}

  record Group(List<Node> nodes) implements Node {}

  record Script(boolean isRaised, Node argument) implements Node {}

  record Command(String name, List<Node> arguments) implements Node {}

  /** A root with an index. */
  record Root(Group index, Node argument) implements Node {}

  /** Running text inside a formula. */
  record Box(String command, String tex) implements Node {}

  /** The formula is not of a form that the reader or the writer can vouch for. */
  static final class UnsupportedException extends Exception {
    private static final long serialVersionUID = 1;

    UnsupportedException() {
      super(null, null, false, false);
    }
  }

  private String source;
  private int at;

  private Formula(String source) {
    this.source = source;
  }

  static List<Node> parse(String delimited) throws UnsupportedException {
    int delimiter =
        delimited.startsWith("\\ensuremath")
            ? 0
            : delimited.charAt(0) == '$' && delimited.charAt(1) != '$' ? 1 : 2;
    Formula formula =
        new Formula(delimited.substring(delimiter, delimited.length() - delimiter) + "\0");
    return formula.until('\0', 0).nodes();
  }

  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private Group until(char closer, int depth) throws UnsupportedException {
    List<Node> nodes = new ArrayList<>();
    while (source.charAt(at) != closer) {
      nodes.add(node(depth));
    }
    at++;
    return new Group(nodes);
  }

  private Node node(int depth) throws UnsupportedException {
    String next = take();
    if (depth > DEEPEST || next.equals("}") || next.equals("$")) {
      throw new UnsupportedException();
    }
    return switch (next) {
      case "{" -> until('}', depth + 1);
      case "^", "_" -> new Script(next.equals("^"), argument(depth));
      case "\\" -> command(depth);
      default -> new Letter(next);
    };
  }

  private Node argument(int depth) throws UnsupportedException {
    skipSpace();
    Node argument = node(depth + 1);
    if (argument instanceof Script) {
      throw new UnsupportedException();
    }
    return argument;
  }

  private Node command(int depth) throws UnsupportedException {
    int start = at;
    while (isLetter(source.charAt(at))) {
      at++;
    }
    String name = at == start ? take() : source.substring(start, at);
    if (BOXES.contains(name)) {
      skipSpace();
      return new Box(name, boxText());
    }
    if (name.equals("sqrt") && source.charAt(at) == '[') {
      at++;
      return new Root(until(']', depth + 1), argument(depth));
    }
    if (BINARY.contains(name)) {
      return new Command(name, List.of(argument(depth), argument(depth)));
    }
    if (UNARY.contains(name)
        || FONTS.contains(name)
        || MARKS.containsKey(name)
        || SIZES.contains(name)) {
      return new Command(name, List.of(argument(depth)));
    }
    String standard = SUBSTITUTES.getOrDefault(name, TexTable.MACROS.get(name));
    if (standard == null) {
      return new Command(name, List.of());
    }
    source = standard + source.substring(at);
    at = 0;
    return node(depth + 1);
  }

  private String boxText() throws UnsupportedException {
    String first = take();
    if (!first.equals("{")) {
      return first;
    }
    int start = at;
    for (int depth = 1; depth > 0; ) {
      switch (take()) {
        case "{" -> depth++;
        case "}" -> depth--;
        case "\\" -> take();
        default -> {}
      }
      if (depth > DEEPEST) {
        throw new UnsupportedException();
      }
    }
    return source.substring(start, at - 1);
  }

  private void skipSpace() {
    if (source.charAt(at) == ' ') {
      at++;
    }
  }

  private String take() throws UnsupportedException {
    int next = source.codePointAt(at);
    if (next == 0) {
      throw new UnsupportedException();
    }
    at += Character.charCount(next);
    return Character.toString(next);
  }
}
