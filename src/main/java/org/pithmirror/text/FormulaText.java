package org.pithmirror.text;

import java.util.List;
import org.pithmirror.text.Formula.Node;
import org.pithmirror.text.Formula.UnsupportedException;

/** Spells a formula in Unicode. One that would lose its meaning stays as its source. */
enum FormulaText {
  PLAIN,
  /** With the tags that CSL has for subscripts and superscripts. */
  CSL;

  private static final String SCRIPTED = "0123456789+-()";
  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾";
  private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎";
  private static final String RELATIONS = "=<>→←↔⇒⇐⇔⟶⟵⟷⟹↦≤≥⩽⩾≠≪≫∼≃≈≡≅∝≲≳∈∉⊂⊃⊆⊇";
  private static final String BOLD_LETTERS = "CHNPQRZ";
  private static final String BLACKBOARD = "ℂℍℕℙℚℝℤ";

  String of(String formula) {
    try {
      return Text.clean(spell(Formula.parse(formula)));
    } catch (UnsupportedException beyondUnicode) {
      return formula;
    }
  }

  private String spell(List<Node> nodes) throws UnsupportedException {
    StringBuilder text = new StringBuilder();
    for (Node node : nodes) {
      String part = spell(node);
      boolean isWord =
          node instanceof Formula.Command word && Formula.OPERATORS.contains(word.name());
      if (part.length() == 1 && RELATIONS.contains(part)) {
        text.append(' ').append(part).append(' ');
      } else if (isWord) {
        boolean joins =
            !text.isEmpty() && Character.isLetterOrDigit(text.charAt(text.length() - 1));
        text.append(joins ? " " : "").append(part).append(' ');
      } else {
        if (node instanceof Formula.Script && text.toString().endsWith(" ")) {
          text.setLength(text.length() - 1);
        }
        text.append(part);
      }
    }
    return text.toString();
  }

  private String spell(Node node) throws UnsupportedException {
    if (node instanceof Formula.Letter letter) {
      return letter.text().equals(" ") ? "" : letter.text().replace('~', ' ');
    }
    if (node instanceof Formula.Group group) {
      return spell(group.nodes());
    }
    if (node instanceof Formula.Box box) {
      return Tex.spell("|" + box.tex() + "|", this)
          .transform(text -> text.substring(1, text.length() - 1));
    }
    if (node instanceof Formula.Script script) {
      return script(script.isRaised(), spell(script.argument()).replace(" ", ""));
    }
    if (node instanceof Formula.Command command) {
      return command.arguments().isEmpty() ? symbol(command.name()) : applied(command);
    }
    throw new UnsupportedException();
  }

  private String script(boolean isRaised, String text) {
    if (text.isEmpty() || (isRaised && text.chars().allMatch(c -> "∘′*∗†".indexOf(c) >= 0))) {
      return text.replace('∘', '°').replace('∗', '*');
    }
    if (this == CSL) {
      return isRaised ? "<sup>" + text + "</sup>" : "<sub>" + text + "</sub>";
    }
    StringBuilder small = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      int index = SCRIPTED.indexOf(text.charAt(i));
      if (index < 0) {
        return (isRaised ? "^" : "_") + bracketed(text);
      }
      small.append((isRaised ? RAISED : LOWERED).charAt(index));
    }
    return small.toString();
  }

  private static String symbol(String name) throws UnsupportedException {
    String symbol = TexTable.SYMBOLS.get(name);
    if (symbol != null) {
      return symbol;
    }
    if (Formula.SWITCHES.contains(name)) {
      return "";
    }
    if (Formula.OPERATORS.contains(name)) {
      return name;
    }
    return switch (name) {
      case "{", "}", "%", "&", "#", "_", "$" -> name;
      case " ", ",", ";", ":", "quad", "qquad" -> " ";
      case "!", "limits" -> "";
      case "|" -> "‖";
      case "ldots", "dots" -> "…";
      case "AA" -> "Å";
      default -> throw new UnsupportedException();
    };
  }

  private String applied(Formula.Command command) throws UnsupportedException {
    String name = command.name();
    String first = spell(command.arguments().get(0));
    if (name.equals("mathbb") && first.length() == 1 && BOLD_LETTERS.contains(first)) {
      return Character.toString(BLACKBOARD.charAt(BOLD_LETTERS.indexOf(first)));
    }
    if (Formula.FONTS.contains(name)) {
      return first;
    }
    if (Formula.SIZES.contains(name)) {
      return first.equals(".") ? "" : first;
    }
    if (Formula.MARKS.containsKey(name) && first.length() == 1) {
      return first + Formula.MARKS.get(name);
    }
    return switch (name) {
      case "sqrt" -> "√" + bracketed(first);
      case "frac", "dfrac", "tfrac" ->
          "(" + bracketed(first) + "/" + bracketed(spell(command.arguments().get(1))) + ")";
      default -> throw new UnsupportedException();
    };
  }

  private static String bracketed(String text) {
    return text.length() == 1 || text.chars().allMatch(Character::isDigit)
        ? text
        : "(" + text + ")";
  }
}
