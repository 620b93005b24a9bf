/** Why some profiles cannot answer a question. A gate that lacks evidence neither passes nor fails. */
@NullMarked
package dev.pgo.diff.evidence;

import org.jspecify.annotations.NullMarked;
