package org.pithmirror.bibliography;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
  /** Each identifier, or the label of a line that holds none. */
  private static List<String> read(String name, String text) {
    return Request.readList(name, text.getBytes(UTF_8)).stream()
        .map(found -> found.identifier() == null ? found.label() : found.identifier().toString())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        @article{varnes2015,
          title = {Waves, part #2}, eprint = {1502.05795},
          url = {https://arxiv.org/abs/1502.05795},
          pages = {1203--1215},
          doi = {10.1145/1502.05799}
        }
        @misc{quill,
          journal={arXiv preprint hep-th/9802116}
        }
        """,
        """
        TY  - JOUR
        TI  - Waves
        DO  - 10.48550/arXiv.1502.05795
        SP  - 1203.1215
        ER  -
        TY  - JOUR
        UR  - http://arxiv.org/abs/hep-th/9802116
        ER  -
        """,
        """
        \ufeff"Key","Title","Url"\r
        "ABCD2345","Waves #2","http://arxiv.org/abs/1502.05795"\r
        "EFGH2345","A book","https://www.jstor.org/stable/0301001"\r
        "JKLM2345","Strings","http://arxiv.org/abs/hep-th/9802116"\r
        """,
        """
        id,title
        1502.05795,Waves at sea
        hep-th/9802116,Strings
        """,
        """
        1502.05795 Waves at sea # not 1502.05797
        # 1502.05798 Dropped
        hep-th/9802116\tStrings in brief
        """,
        """
        ## [Waves](https://arxiv.org/abs/1502.05795)
        Introduction
        The book costs $1205.5000, and is at
        https://www.jstor.org/stable/0301001
        # 1502.05798
        - Read hep-th/9802116.
        - Write it up.
        """
      })
  void anyTextGivesItsPapersAndNothingElse(String text) {
    assertThat(read("refs", text)).containsExactly("1502.05795", "hep-th/9802116");
  }

  @Test
  void aPaperNamedWithAndWithoutItsVersionCountsOnceExceptInAList() {
    assertThat(
            read(
                "answer.xml",
                """
                <feed>
                  <title>arXiv Query: id_list=1502.05795&amp;start=0</title>
                  <entry>
                    <id>http://arxiv.org/abs/1502.05795v2</id>
                    <title>Waves at sea</title>
                  </entry>
                </feed>
                """))
        .containsExactly("1502.05795v2");
    assertThat(read("ids", "1502.05795\n1502.05795v2\n1502.05795"))
        .containsExactly("1502.05795", "1502.05795v2");
  }

  @Test
  void aPlainListTakesBareShortFormsAndNamesWhatItCannotRead() {
    assertThat(
            read(
                "ids",
                """
                # 1502.05790
                learning, 67uaau7h

                2401.0001
                not an id
                1502.05795 1502.0579x
                """))
        .containsExactly(
            "LEARNING",
            "67UAAU7H",
            "2401.0001",
            "ids:5: not an id",
            "1502.05795",
            "ids:6: 1502.05795 1502.0579x");
    assertThat(read("ids.csv", "arxiv_id\n1502.05795")).containsExactly("1502.05795");
  }

  @Test
  void aListWithTitlesNamesADamagedId() {
    assertThat(read("ids", "To read\n1502.05795 Waves\n1502.579 Tides\n1502.05796 Foam"))
        .containsExactly("1502.05795", "ids:3: 1502.579 Tides", "1502.05796");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# 1502.05795\n", "@book{a, doi = {10.1145/1502.05799}}"})
  void aTextWithNoneIsAnError(String text) {
    assertThatThrownBy(() -> read("refs.bib", text))
        .hasMessageContaining("refs.bib holds no Pith Number or arXiv id");
  }

  @Test
  void aListToFollowMayBeOnlyComments(@TempDir Path folder) throws IOException {
    Path list = Files.writeString(folder.resolve("papers.txt"), "# Such as 1502.05795\n\n");
    assertThat(Request.readListOrNone(list)).isEmpty();
    Files.writeString(list, "nothing to see");
    assertThatThrownBy(() -> Request.readListOrNone(list)).hasMessageContaining("holds no");
  }
}
