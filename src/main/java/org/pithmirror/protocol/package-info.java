/**
 * Numbers, keys, events, the merge and the verifier. Nothing here touches a file, the network or
 * the clock.
 */
@NullMarked
package org.pithmirror.protocol;

import org.jspecify.annotations.NullMarked;
