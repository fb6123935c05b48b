/** The commands, and the wording of their messages. */
@NullMarked
package org.pithmirror.cli;

import org.jspecify.annotations.NullMarked;
