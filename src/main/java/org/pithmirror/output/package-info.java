/** The only code that writes or deletes in the site folder. */
@NullMarked
package org.pithmirror.output;

import org.jspecify.annotations.NullMarked;
