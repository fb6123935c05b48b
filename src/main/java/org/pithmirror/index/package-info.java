/** The disposable database in which a run keeps all that would not fit in memory. */
@NullMarked
package org.pithmirror.index;

import org.jspecify.annotations.NullMarked;
