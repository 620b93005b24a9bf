/** Reads the execution samples of a JDK Flight Recorder file. */
@NullMarked
package dev.pgo.interop.internal.jfr;

import org.jspecify.annotations.NullMarked;
