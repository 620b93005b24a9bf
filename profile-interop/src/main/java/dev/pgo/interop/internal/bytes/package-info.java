/** Bytes and text on their way in and out, and the limits on them. Nothing here knows a format or a profile. */
@NullMarked
package dev.pgo.interop.internal.bytes;

import org.jspecify.annotations.NullMarked;
