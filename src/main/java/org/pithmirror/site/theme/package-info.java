/** The theme's files, and the engines that render them. */
@NullMarked
package org.pithmirror.site.theme;

import org.jspecify.annotations.NullMarked;
