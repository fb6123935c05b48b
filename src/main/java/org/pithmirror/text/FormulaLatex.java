package org.pithmirror.text;

import java.util.List;
import java.util.Set;
import org.pithmirror.text.Formula.Node;
import org.pithmirror.text.Formula.UnsupportedException;

/**
 * Writes a formula that compiles with amsmath and amssymb alone. Only listed commands stay
 * commands; any other is printed as its name.
 */
final class FormulaLatex {
  private static final Set<String> OTHERS = TexTable.latex("others");
  private static final Set<String> SPACES = Set.of(" ", ",", ";", ":", "!", "quad", "qquad");
  private static final Set<String> ESCAPED = Set.of("{", "}", "|", "%", "&", "#", "_", "$");
  private static final Set<String> INFIXES = Set.of("over", "atop", "choose");
  private static final Set<String> DELIMITERS =
      Text.wordSet(
          """
          ( ) [ ] | . / < > \\{ \\} \\| \\langle \\rangle \\lfloor \\rfloor \\lceil \\rceil \\vert \\Vert
          \\lvert \\rvert \\lVert \\rVert \\lbrace \\rbrace
          """);

  /** Besides letters, the symbols that are one token to TeX and so need no braces in a script. */
  private static final Set<String> BARE = Text.wordSet("infty pm mp odot oplus circ ast prime");

  private final StringBuilder latex = new StringBuilder();
  private boolean hasRaised;
  private boolean hasLowered;
  private boolean hasInfix;
  private boolean endsInWord;
  private int openLefts;

  private FormulaLatex() {}

  /** A formula that is not well formed is printed as its source. */
  static String of(String formula) {
    try {
      String body = write(Formula.parse(formula));
      if (!Bibtex.bracesPair(body)) {
        body = body.replace("\\{", "\\lbrace ").replace("\\}", "\\rbrace ");
      }
      return body.isEmpty() ? "" : "$" + body + "$";
    } catch (UnsupportedException malformed) {
      return Bibtex.escape(formula);
    }
  }

  private static String write(List<Node> nodes) throws UnsupportedException {
    FormulaLatex list = new FormulaLatex();
    for (Node node : nodes) {
      list.add(node);
    }
    if (list.openLefts != 0) {
      throw new UnsupportedException();
    }
    // amsmath's \frac puts no group around its second argument.
    return list.hasInfix ? "{" + list.latex + "}" : list.latex.toString();
  }

  private static String braced(Node node) throws UnsupportedException {
    return "{" + write(node instanceof Formula.Group group ? group.nodes() : List.of(node)) + "}";
  }

  private void add(Node node) throws UnsupportedException {
    if (node instanceof Formula.Script script) {
      Node argument = script.argument();
      startScript(script.isRaised());
      append(script.isRaised() ? "^" : "_");
      append(needsNoBraces(argument) ? write(List.of(argument)) : braced(argument));
      endsInWord = argument instanceof Formula.Command && needsNoBraces(argument);
    } else if (node instanceof Formula.Letter letter) {
      letter(letter.text());
    } else if (node instanceof Formula.Command command) {
      command(command);
    } else if (node instanceof Formula.Box box) {
      atom("\\" + box.command() + "{" + Bibtex.boxed(box.tex()) + "}");
    } else if (node instanceof Formula.Root root) {
      atom("\\sqrt[" + braced(root.index()) + "]" + braced(root.argument()));
    } else {
      atom(braced(node));
    }
  }

  private static boolean needsNoBraces(Node node) {
    if (node instanceof Formula.Command command) {
      char symbol = TexTable.SYMBOLS.getOrDefault(command.name(), " ").charAt(0);
      return BARE.contains(command.name())
          || Character.UnicodeScript.of(symbol) == Character.UnicodeScript.GREEK;
    }
    return node instanceof Formula.Letter letter
        && (Formula.isLetter(letter.text().charAt(0)) || "0123456789+-*".contains(letter.text()));
  }

  /** TeX stops at a second script of one kind. Primes count as one, and may run into another. */
  private void startScript(boolean isRaised) {
    boolean afterPrime = !latex.isEmpty() && latex.charAt(latex.length() - 1) == '\'';
    if (isRaised ? hasRaised && !afterPrime : hasLowered) {
      atom("{}");
    }
    hasRaised |= isRaised;
    hasLowered |= !isRaised;
  }

  private void letter(String letter) {
    switch (letter) {
      case " " -> append(letter);
      case "'" -> {
        startScript(true);
        append(letter);
      }
      case "%", "&", "#" -> atom("\\" + letter);
      default -> atom(letter.charAt(0) < 0x80 ? letter : "\\mbox{" + Bibtex.escape(letter) + "}");
    }
  }

  private void command(Formula.Command command) throws UnsupportedException {
    String name = command.name();
    if (Formula.SIZES.contains(name)) {
      delimiter(name, write(command.arguments()));
    } else if (!command.arguments().isEmpty()) {
      // Without braces of its own, \ensuremath would hand its scripts to the atom before it.
      boolean isTransparent = name.equals("ensuremath");
      if (isTransparent && (hasRaised || hasLowered)) {
        atom("{}");
      }
      atom("\\" + name);
      for (Node argument : command.arguments()) {
        String text = braced(argument);
        append(isTransparent && Text.hasAny(text, "^_'") ? "{" + text + "}" : text);
      }
    } else if (INFIXES.contains(name)) {
      if (hasInfix) {
        throw new UnsupportedException();
      }
      hasInfix = true;
      word(name);
    } else if (Formula.SWITCHES.contains(name) || SPACES.contains(name)) {
      append("\\" + name);
      endsInWord = Formula.isLetter(name.charAt(0));
    } else if (!name.equals("limits") && !name.equals("nolimits")) {
      symbol(name);
    }
  }

  private void symbol(String name) throws UnsupportedException {
    if (ESCAPED.contains(name)) {
      atom("\\" + name);
    } else if (TexTable.SYMBOLS.containsKey(name)
        || Formula.OPERATORS.contains(name)
        || OTHERS.contains(name)) {
      word(name);
    } else if (Formula.isLetter(name.charAt(0)) && !name.equals("begin")) {
      String text = Tex.readable("\\" + name);
      atom(
          text.startsWith("\\") ? "\\mathrm{" + name + "}" : "\\mbox{" + Bibtex.escape(text) + "}");
    } else {
      throw new UnsupportedException();
    }
  }

  private void delimiter(String size, String delimiter) throws UnsupportedException {
    openLefts += size.equals("left") ? 1 : size.equals("right") ? -1 : 0;
    if (openLefts < 0 || !DELIMITERS.contains(delimiter)) {
      throw new UnsupportedException();
    }
    atom("\\" + size + delimiter);
    endsInWord = Formula.isLetter(delimiter.charAt(delimiter.length() - 1));
  }

  private void word(String name) {
    atom("\\" + name);
    endsInWord = true;
  }

  private void atom(String text) {
    append(text);
    hasRaised = false;
    hasLowered = false;
  }

  /** A letter must not lengthen the command before it into another one. */
  private void append(String text) {
    latex.append(endsInWord && Formula.isLetter(text.charAt(0)) ? " " : "").append(text);
    endsInWord = false;
  }
}
