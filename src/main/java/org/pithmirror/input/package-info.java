/**
 * Finds documents, has them verified, chooses one for each ID, and remembers what has not changed.
 */
@NullMarked
package org.pithmirror.input;

import org.jspecify.annotations.NullMarked;
