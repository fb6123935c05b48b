/** Reads the lists in which people name papers. */
@NullMarked
package org.pithmirror.bibliography;

import org.jspecify.annotations.NullMarked;
