/** The steps of a build, and the guards between them. */
@NullMarked
package org.pithmirror.build;

import org.jspecify.annotations.NullMarked;
