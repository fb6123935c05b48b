/** Reads a mirror over HTTP or from a folder. Only this package makes requests. */
@NullMarked
package org.pithmirror.remote;

import org.jspecify.annotations.NullMarked;
