/** What one run of the program needs: its threads, its progress, its release and its figures. */
@NullMarked
package org.pithmirror.run;

import org.jspecify.annotations.NullMarked;
