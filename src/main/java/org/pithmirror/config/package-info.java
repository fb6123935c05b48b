/** The operator's settings, and the reading of {@code site-config.yaml}. */
@NullMarked
package org.pithmirror.config;

import org.jspecify.annotations.NullMarked;
