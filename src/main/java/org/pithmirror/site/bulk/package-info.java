/** The metadata of the holdings, as files to download. */
@NullMarked
package org.pithmirror.site.bulk;

import org.jspecify.annotations.NullMarked;
