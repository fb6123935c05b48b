/**
 * Fills the input folder from the registry and from other mirrors. Nothing is kept before it
 * verifies.
 */
@NullMarked
package org.pithmirror.remote.fill;

import org.jspecify.annotations.NullMarked;
