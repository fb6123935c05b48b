package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompilerDirectivesTest {
  /** A run ignores the answer, so a slip in the file would only make it slower. */
  @Test
  void theJvmAcceptsEveryDirective() throws Exception {
    assertThat(CompilerDirectives.install()).contains("3 compiler directives added");
  }
}
