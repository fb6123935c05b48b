package org.pithmirror.update;

import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PithId;
import org.pithmirror.source.TransferException;

/** Another way from an arXiv id to an ID, for when the registry's resolve address fails. */
public interface NumberFallback {
  /** The ID that the paper would have. No bundle need exist under it. */
  PithId compute(Identifier.Arxiv wanted) throws TransferException;
}
