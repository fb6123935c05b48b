/** A preview of the built site, on loopback. */
@NullMarked
package org.pithmirror.serve;

import org.jspecify.annotations.NullMarked;
