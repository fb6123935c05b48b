/** Answers whether a mirror is whole and authentic, trusting only the auditor's keys. */
@NullMarked
package org.pithmirror.remote.audit;

import org.jspecify.annotations.NullMarked;
