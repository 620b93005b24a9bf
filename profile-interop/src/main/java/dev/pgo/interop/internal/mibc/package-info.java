/** Reads and writes .NET's {@code .mibc}: an ECMA-335 assembly whose IL spells out the profile. */
@NullMarked
package dev.pgo.interop.internal.mibc;

import org.jspecify.annotations.NullMarked;
