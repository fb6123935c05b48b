package org.pithmirror.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Tables of what people and TeX write, and how it must be read, in Java and in the browser alike.
 */
public final class WrittenForms {
  private static final String ID = "67UAAU7HI4HMLUKW5T4GOS4MIX";

  private WrittenForms() {}

  public record Row(String written, String expected) {}

  private static List<Row> table(String rows) {
    return rows.lines()
        .map(row -> row.split("\\s*\\|\\s*", -1))
        .map(cells -> new Row(cells[0], cells[1]))
        .toList();
  }

  public static List<Row> identifiers() {
    return table(
        """
        pith:2025:ID | ID
        PITH:ID | ID
        2025:ID | ID
        67uaau7hi4hmlukw5t4gos4mix | ID
        pith:67UAAU7H | 67UAAU7H
        67uaau7hi4hm | 67UAAU7HI4HM
        67UAAU7HI4HMLUKW | 67UAAU7HI4HMLUKW
        https://pith.science/pith/ID | ID
        https://pith.science/paper/67UAAU7H?x=1 | 67UAAU7H
        https://mirror.example/sub/pith/ID/index.html#cite | ID
        https://mirror.example/.well-known/pith/ID/bundle.json | ID
        pith/ID.json | ID
        pith/pith%3A2025%3AID/ | ID
        2506.06470 | 2506.06470
        0704.0001v12 | 0704.0001v12
        arXiv:2506.06472v1 [cs.DC] | 2506.06472v1
        arXiv: hep-th/9802116 | hep-th/9802116
        math.GT/0309136v2 | math/0309136v2
        https://arxiv.org/abs/hep-th/9802116v3 | hep-th/9802116v3
        arxiv.org/pdf/2506.06472v1.pdf | 2506.06472v1
        doi:10.48550/arXiv.2506.06472 | 2506.06472
        https://doi.org/10.48550/ARXIV.hep-th/9802116 | hep-th/9802116
        67UAAU7HI |
        67UAAU71 |
        tensor offloading |
        https://example.org/learning |
        10.1000/182 |
        """
            .replaceAll("(?<=[ :/A])ID\\b", ID));
  }

  /** A jumble of the pieces that the readers of TeX and of names treat specially. */
  public static String randomTex(Random random) {
    List<String> pieces =
        List.of(
            "\\",
            "\\",
            "{",
            "}",
            "$",
            "$",
            " ",
            " ",
            ",",
            "(",
            ")",
            "[",
            "]",
            "'",
            "\"",
            "~",
            "c",
            "o",
            "i",
            "H",
            "ss",
            "emph",
            "it ",
            "5",
            "Jr.",
            "van",
            "<",
            "&",
            "\n",
            "\u00a0",
            "\u2003",
            "\u00e9",
            "\u0301",
            "\ud835\udcb3");
    return random
        .ints(random.nextInt(14), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }

  public static List<Row> tex() {
    return table(
        """
        Tr\\"aff, Schr\\"{o}dinger, G{\\"o}del | Träff, Schrödinger, Gödel
        Ren{\\'e} Erd\\H{o}s Fran\\c{c}ois \\c C \\v{S}koda \\v Zizek | René Erdős François Ç Škoda Žizek
        S\\o ren Bj{\\o}rn Gau\\ss{} Wei{\\ss} \\L ukasz \\AA ngstr\\"om | Søren Bjørn Gauß Weiß Łukasz Ångström
        Mart\\'{\\i}nez Mart\\'\\i n Garc{\\'\\i}a Na\\"\\i ve | Martínez Martín García Naïve
        Nguy\\~{\\^e}n \\u{g} \\.Z \\=a \\k{a} \\r{u} \\`a | Nguyễn ğ Ż ā ą ů à
        \\emph{Ab initio} {\\it in vivo} R\\&D at 5\\% | Ab initio in vivo R&D at 5%
        \\omega \\vec{x} \\cite{a} \\over \\constructor | \\omega \\vec{x} \\cite{a} \\over \\constructor
        $B_s\\to D_s(3040)$ \\'et\\'e $\\hat o\\,\\o$ | $B_s\\to D_s(3040)$ été $\\hat o\\,\\o$
        from $5 to caf\\'e $10 | from $5 to café $10
        cut off in $\\frac{a}{ | cut off in $\\frac{a}{
        """);
  }
}
