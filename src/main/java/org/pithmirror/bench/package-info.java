/** The benchmark, and the synthetic registry that signs its corpus and the tests' documents. */
@NullMarked
package org.pithmirror.bench;

import org.jspecify.annotations.NullMarked;
