/** Wherever documents come from, and the one HTTP client. */
@NullMarked
package org.pithmirror.source;

import org.jspecify.annotations.NullMarked;
