/** The input folder and its index, and the only way in and out of them. */
@NullMarked
package org.pithmirror.store;

import org.jspecify.annotations.NullMarked;
