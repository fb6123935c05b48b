/** Makes a paper's raw TeX readable, and keeps it text in each format that it is written into. */
@NullMarked
package org.pithmirror.text;

import org.jspecify.annotations.NullMarked;
