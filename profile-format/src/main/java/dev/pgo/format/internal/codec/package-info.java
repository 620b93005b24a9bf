/**
 * Frames and message codecs of the file format. Not API.
 */
@NullMarked
package dev.pgo.format.internal.codec;

import org.jspecify.annotations.NullMarked;
