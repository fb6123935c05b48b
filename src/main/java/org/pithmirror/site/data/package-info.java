/**
 * The files that programs read: hints, the inventory, the search index, sitemaps and host files.
 */
@NullMarked
package org.pithmirror.site.data;

import org.jspecify.annotations.NullMarked;
