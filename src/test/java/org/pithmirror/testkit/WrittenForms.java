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
        q-bio/0401001 | q-bio/0401001
        https://arxiv.org/abs/q-alg/9705011 | q-alg/9705011
        q-bio.PE/0401001v2 | q-bio/0401001v2
        physics/0303098/static/icon.png | physics/0303098
        https://arxiv.org/html/2506.06472v1/x1.png | 2506.06472v1
        arXiv:1502.05795v1 [cs.CL] 20 Feb 2015 | 1502.05795v1
        arXiv preprint arXiv:1502.05795 | 1502.05795
        oai:arXiv.org:1502.05795 | 1502.05795
        arXiv 1502.05795 | 1502.05795
        [arXiv:1502.05795]. | 1502.05795
        (pith:67UAAU7H) | 67UAAU7H
        Overkill? Rethinking large models |
        Overkill? |
        Learning. |
        2401.00001 2401.00002 |
        2401.00001-2401.00005 |
        2401.00001 v2 |
        all but 2401.00001 |
        2401.000012 |
        67UAAU7HI |
        67UAAU71 |
        tensor offloading |
        https://example.org/learning |
        10.1000/182 |
        """
            .replaceAll("(?<=[ :/A])ID\\b", ID));
  }

  /** Texts, and the identifiers among their words. */
  public static List<Row> identifiersInText() {
    return table(
        """
        A. Varnes, Waves. arXiv preprint arXiv:1502.05795, 2015. | 1502.05795
        arXiv:1502.05795v1 [cs.CL] 20 Feb 2015 | 1502.05795v1
        see [1502.05795] and (hep-th/9802116v2). | 1502.05795 hep-th/9802116v2
        eprint = {0704.0001}, url = {https://arxiv.org/abs/0704.0001} | 0704.0001
        volume = {abs/1502.05795}, pages = {arXiv:1502.05796} | 1502.05795 1502.05796
        DO  - 10.48550/arXiv.1502.05795 | 1502.05795
        https://doi.org/10.48550%2FarXiv.math.GT%2F0309136 | math/0309136
        <id>http://arxiv.org/abs/q-bio/0401001v1</id> | q-bio/0401001v1
        "ABCD2345","10.1000/182","oai:arXiv.org:1502.05795" | 1502.05795
        - [Waves](https://arxiv.org/pdf/1502.05795v3.pdf) | 1502.05795v3
        "https:\\/\\/arxiv.org\\/abs\\/cs\\/0101001" | cs/0101001
        varnes_1502.05795v2.pdf, quill-1502.05796.pdf | 1502.05795v2 1502.05796
        physics/0303098/static/icon.png | physics/0303098
        cited as pith:2025:ID, or pith:67uaau7h. | ID 67UAAU7H
        at https://mirror.example/pith/ID/bundle.json today | ID
        the record ID has it | ID
        doi 10.1145/1502.05795 and 10.1016/j.cell.1205.1234 |
        https://doi.org/10.5555/hep-th/9802116 |
        pp. 1203.1215, pages = {1203.1215}, 1203--1215 |
        SP  - 1203.1215 |
        $1205.5000 or EUR 1205.5000 or 1205.5000 USD or -1205.5000 |
        1234.5678, 2019.12345, 1502.0579, 1205.12345, 3.1502.05795, 1502.05795.1 |
        21502.05795 1502.057951 1502.05795x |
        https://www.jstor.org/stable/0301001 and math/1234567 |
        Overkill? Learning ABCD2345 abcdefghijklmnopqrstuvwxyz |
        """
            .replaceAll("(?<=[ :/])ID\\b", ID));
  }

  /** A jumble of the pieces that the readers of identifiers treat specially. */
  public static String randomIdentifiers(Random random) {
    return jumble(
        random,
        List.of(
            ("arXiv|arxiv:|.org/abs/|1502.05795|0704.0001|hep-th|q-bio|/9802116|v2|pith|:|/|.|-|"
                    + " |(|]|$|?|%2F|10.48550/|10.1000/|pp.|67UAAU7H|learning|7|\u00a0|\u00e9|"
                    + ID)
                .split("\\|", -1)),
        7);
  }

  private static String jumble(Random random, List<String> pieces, int most) {
    return random
        .ints(random.nextInt(most), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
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
    return jumble(random, pieces, 14);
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
