/** Strict JSON reading and canonical writing. */
@NullMarked
package org.pithmirror.json;

import org.jspecify.annotations.NullMarked;
