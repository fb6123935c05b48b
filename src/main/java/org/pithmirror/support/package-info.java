/** Threads, progress, caches and failures: what every layer above the protocol needs. */
@NullMarked
package org.pithmirror.support;

import org.jspecify.annotations.NullMarked;
