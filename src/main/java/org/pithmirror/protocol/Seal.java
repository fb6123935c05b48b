package org.pithmirror.protocol;

import java.util.Optional;

/** Never made: every document is verified from its bytes. */
public interface Seal {
  Optional<Verified> reopen(byte[] bytes);
}
