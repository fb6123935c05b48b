package org.pithmirror.site.text;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes field values that can neither end their entry nor run a command in the reader's LaTeX. */
public final class Bibtex {
  private static final Pattern COMMAND = Pattern.compile("\\\\([a-zA-Z]+|.|$)");
  private static final Set<String> MATH_COMMANDS =
      Set.of(
          """
          alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho sigma
          tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega aleph ell hbar infty
          partial nabla to rightarrow leftarrow leftrightarrow Rightarrow mapsto times cdot otimes oplus odot pm mp circ ast star
          dagger prime le leq ge geq ne neq ll gg sim simeq approx equiv cong propto lesssim gtrsim in subset subseteq cup cap
          wedge vee perp setminus forall exists sum prod int sqrt frac log ln exp sin cos tan min max lim det dim bar hat tilde
          vec dot overline widehat widetilde mathbb mathcal mathrm mathbf mathit mathsf mathtt mathfrak mathscr boldsymbol
          operatorname text textrm rm bf it cal left right langle rangle ldots cdots dots mid ( ) [ ] { } , ; ! | _ % & # $
          """
              .strip()
              .split("\\s+"));

  private Bibtex() {}

  /** Formulas stay formulas where they use only common commands, and are otherwise escaped. */
  public static String title(String tex) {
    StringBuilder value = new StringBuilder();
    for (Tex.Span span : Tex.spans(tex)) {
      value.append(span.isFormula() && isHarmless(span.text()) ? span.text() : escape(span.text()));
    }
    return value.toString();
  }

  public static String escape(String text) {
    StringBuilder value = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      switch (next) {
        case '&', '%', '$', '#', '_' -> value.append('\\').append(next);
        // BibTeX counts braces even after a backslash.
        case '{' -> value.append("\\textbraceleft{}");
        case '}' -> value.append("\\textbraceright{}");
        case '\\' -> value.append("\\textbackslash{}");
        case '^' -> value.append("\\textasciicircum{}");
        case '~' -> value.append("\\textasciitilde{}");
        default -> value.append(next);
      }
    }
    return value.toString();
  }

  private static boolean isHarmless(String formula) {
    int depth = 0;
    for (int i = 0; i < formula.length() && depth >= 0; i++) {
      depth += formula.charAt(i) == '{' ? 1 : formula.charAt(i) == '}' ? -1 : 0;
    }
    Matcher commands = COMMAND.matcher(formula);
    return depth == 0
        && commands
            .results()
            .allMatch(
                command -> command.group(1).equals(" ") || MATH_COMMANDS.contains(command.group(1)))
        && !formula.contains("^^")
        && commands.replaceAll("").chars().noneMatch(c -> "%#&".indexOf(c) >= 0);
  }
}
