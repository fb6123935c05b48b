package org.pithmirror.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.pithmirror.testkit.Documents;

class PithMirrorTest {
  private static final Path SAMPLE =
      Documents.SAMPLES.resolve("67UAAU7HI4HMLUKW5T4GOS4MIX.bundle.json");
  private static final List<TrustedKey> REGISTRY = List.of(TrustedKey.registry());

  @Test
  void aSampleIsAcceptedOnlyWholeAndUnderItsKey() throws IOException {
    byte[] sample = Files.readAllBytes(SAMPLE);
    assertThat(PithMirror.verify(sample, REGISTRY))
        .isInstanceOfSatisfying(
            Verdict.Accepted.class,
            accepted -> {
              assertThat(accepted.kind()).isEqualTo(Verdict.Kind.BUNDLE);
              assertThat(accepted.pithNumber()).endsWith(":67UAAU7HI4HMLUKW5T4GOS4MIX");
              assertThat(accepted.title()).isPresent();
              assertThat(accepted.keyFingerprint()).isEqualTo("8d4b5ee74e4693bcd1df2446408b0d54");
              assertThat(accepted.warnings()).isEmpty();
            });
    assertThat(rejection(sample, List.of())).startsWith("untrusted");
    assertThat(rejection(Arrays.copyOf(sample, 900), REGISTRY)).isEqualTo("truncated");
    assertThat(PithMirror.verify("{}".getBytes(UTF_8), REGISTRY))
        .isInstanceOf(Verdict.NotADocument.class);
    assertThatThrownBy(() -> TrustedKey.of("short", "abcd"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private static String rejection(byte[] bytes, List<TrustedKey> keys) {
    return ((Verdict.Rejected) PithMirror.verify(bytes, keys)).problem().code();
  }

  @Test
  void aFailingCommandReturnsItsStatusAndWritesToTheGivenStreams() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(
            PithMirror.run(
                List.of("--nonsense"), Map.of(), InputStream.nullInputStream(), out, err))
        .isEqualTo(2);
    assertThat(out.size()).isZero();
    assertThat(err.toString(UTF_8)).contains("--nonsense");
  }

  @Test
  void noInternalTypeIsExposed() {
    assertThat(
            new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .importPackages("org.pithmirror.api")
                    .stream()
                    .flatMap(type -> type.getCodeUnits().stream())
                    .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                    .flatMap(method -> method.getAllInvolvedRawTypes().stream())
                    .map(JavaClass::getPackageName))
        .contains("org.pithmirror.api")
        .allMatch(name -> name.equals("org.pithmirror.api") || name.startsWith("java."));
  }
}
