/** Reads what people hand over, and writes deposits. */
@NullMarked
package org.pithmirror.exchange;

import org.jspecify.annotations.NullMarked;
