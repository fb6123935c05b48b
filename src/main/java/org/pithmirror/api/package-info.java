/**
 * The Java API. Start at {@link org.pithmirror.api.PithMirror}.
 *
 * <p>These types keep working in later releases. Every other package may change.
 */
@NullMarked
package org.pithmirror.api;

import org.jspecify.annotations.NullMarked;
