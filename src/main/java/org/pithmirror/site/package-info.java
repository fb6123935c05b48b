/** Turns verified documents into named bytes. Nothing here writes a file. */
@NullMarked
package org.pithmirror.site;

import org.jspecify.annotations.NullMarked;
