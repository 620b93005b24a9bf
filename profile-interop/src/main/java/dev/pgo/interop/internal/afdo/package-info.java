/** LLVM's sample profiles (AutoFDO): the text form, the binary form, and the extended binary form with its sections. */
@NullMarked
package dev.pgo.interop.internal.afdo;

import org.jspecify.annotations.NullMarked;
