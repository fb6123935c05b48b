/** What other mirrors read: paths, the inventory and the shape of the search index. */
@NullMarked
package org.pithmirror.format;

import org.jspecify.annotations.NullMarked;
