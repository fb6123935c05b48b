/** arXiv's own metadata, from files or over OAI-PMH: whole abstracts, and computed numbers. */
@NullMarked
package org.pithmirror.arxiv;

import org.jspecify.annotations.NullMarked;
