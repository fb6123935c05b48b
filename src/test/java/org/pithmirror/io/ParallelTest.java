package org.pithmirror.io;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ParallelTest {
  @Test
  void theEarliestItemsFailureIsReportedEvenIfItComesLast() {
    CompletableFuture<Void> later = new CompletableFuture<>();
    assertThatThrownBy(
            () ->
                Parallel.indices(
                    100,
                    2,
                    index -> {
                      if (index == 0) {
                        later.join();
                      } else {
                        later.completeOnTimeout(null, 100, TimeUnit.MILLISECONDS);
                      }
                      throw new CannotRunException("item " + index);
                    }))
        .hasMessage("item 0");
  }
}
