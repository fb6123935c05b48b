/** What any program needs of its machine: files, locks, threads, progress and SQLite. */
@NullMarked
package org.pithmirror.io;

import org.jspecify.annotations.NullMarked;
