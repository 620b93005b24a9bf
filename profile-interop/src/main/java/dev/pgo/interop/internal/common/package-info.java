/** What the readers and writers of all formats share: limits, text, and the account of what is dropped. */
@NullMarked
package dev.pgo.interop.internal.common;

import org.jspecify.annotations.NullMarked;
