/** Brings the store into line with the scope, from sources. */
@NullMarked
package org.pithmirror.update;

import org.jspecify.annotations.NullMarked;
