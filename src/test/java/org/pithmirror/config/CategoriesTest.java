package org.pithmirror.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;

class CategoriesTest {
  @ParameterizedTest
  @CsvSource({
    "alg-geom, Algebraic Geometry, Mathematics, math.AG alg-geom",
    "CS.na, Numerical Analysis, Computer science, math.NA cs.NA",
    "astro-ph, Astrophysics, Physics, astro-ph",
    "math.ZZ, '', Mathematics, math.ZZ",
    "pottery, '', Other, pottery"
  })
  void namesGroupsAndEquates(String category, String name, String group, String equivalents) {
    assertThat(Categories.name(category)).isEqualTo(name);
    assertThat(Categories.group(category)).isEqualTo(group);
    assertThat(String.join(" ", Categories.equivalents(category))).isEqualTo(equivalents);
  }

  @ParameterizedTest
  @CsvSource({
    "math.na, cs.NA, true",
    "cs.na, math.NA, true",
    "math, alg-geom, true",
    "q-alg, math.QA, true",
    "math, math-ph, true",
    "math.na, cs.NE, false",
    "cs, math.AG, false"
  })
  void selectTakesEquivalents(String wanted, String held, boolean selected) {
    Scope scope = new Scope(List.of(), new Selection(Share.ALL, List.of(wanted), List.of()));
    PaperRef source = PaperRef.of("arxiv", "2501.00001", 1);
    assertThat(scope.objection(new PithId("A".repeat(26)), source, List.of(held), 2025).isEmpty())
        .isEqualTo(selected);
  }

  @Test
  void everyRuleChangesTheFingerprint() {
    assertThat(
            List.of(
                Scope.EVERYTHING,
                new Scope(List.of(new Identifier.Arxiv("2501.00001", 0)), Selection.ALL),
                new Scope(List.of(), new Selection(Share.ALL, List.of("cs"), List.of())),
                new Scope(List.of(), new Selection(new Share(1, 2), List.of(), List.of())),
                new Scope(
                    List.of(),
                    new Selection(Share.ALL, List.of(), List.of(new Selection.Years(2020, 2021))))))
        .extracting(Scope::fingerprint)
        .doesNotHaveDuplicates();
  }
}
