/** What the search index says of a paper, and the bytes of its files. */
@NullMarked
package org.pithmirror.site.search;

import org.jspecify.annotations.NullMarked;
