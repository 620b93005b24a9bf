/** Profiles of any toolchain: {@link dev.pgo.interop.ProfileInputs} reads them and {@link dev.pgo.interop.ProfileOutput} writes them. */
@NullMarked
package dev.pgo.interop;

import org.jspecify.annotations.NullMarked;
