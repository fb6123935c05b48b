/**
 * Pages, and the records that their templates see. The names of those records' components are a
 * public promise.
 */
@NullMarked
package org.pithmirror.site.page;

import org.jspecify.annotations.NullMarked;
