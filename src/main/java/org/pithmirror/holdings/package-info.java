/** The input folder and its index: what is held, and the one way to add to it. */
@NullMarked
package org.pithmirror.holdings;

import org.jspecify.annotations.NullMarked;
