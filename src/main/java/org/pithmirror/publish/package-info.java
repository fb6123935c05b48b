/** The steps of a build, its guards, and the only code that changes the site. */
@NullMarked
package org.pithmirror.publish;

import org.jspecify.annotations.NullMarked;
