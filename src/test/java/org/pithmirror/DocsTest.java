package org.pithmirror;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pithmirror.protocol.Check;
import org.pithmirror.protocol.Code;
import org.pithmirror.source.Finding;

/** The codes are a promise, so each must be in the manual. */
class DocsTest {
  @Test
  void everyCodeIsDocumented() throws IOException {
    assertThat(Files.readString(Path.of("docs/format.md")))
        .contains(Stream.of(Code.values()).map(code -> "`" + code.id() + "`").toList());
    assertThat(Files.readString(Path.of("docs/commands.md")))
        .contains(
            Stream.of(Finding.Fault.values())
                .map(fault -> "`" + fault.at("", "").code() + "`")
                .toList())
        .contains(Stream.of(Check.values()).map(check -> "`" + check.id() + "`").toList());
  }
}
