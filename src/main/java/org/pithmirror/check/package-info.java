/** Checks that change nothing: of a mirror, and of a bibliography. */
@NullMarked
package org.pithmirror.check;

import org.jspecify.annotations.NullMarked;
