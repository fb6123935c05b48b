package org.pithmirror.config;

import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.SigningKey;

/**
 * A key that vouches only for what was held by some entry of the journal.
 *
 * @param after the digest of that entry's bytes
 */
public record RetiredKey(SigningKey key, Sha256 after) {}
