/** Paths, locks and stamps on the local file system, and the failure that stops a command. */
@NullMarked
package org.pithmirror.files;

import org.jspecify.annotations.NullMarked;
