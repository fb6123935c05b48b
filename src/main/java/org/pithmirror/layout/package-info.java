/**
 * What a mirror publishes and other mirrors read: its paths, its inventory and its search shape.
 */
@NullMarked
package org.pithmirror.layout;

import org.jspecify.annotations.NullMarked;
