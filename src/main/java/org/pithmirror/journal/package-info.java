/** The chain of dated entries that says what a mirror held, and when. */
@NullMarked
package org.pithmirror.journal;

import org.jspecify.annotations.NullMarked;
