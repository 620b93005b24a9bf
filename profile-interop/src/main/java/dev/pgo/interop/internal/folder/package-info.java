/** Lists and replaces the files of a profile that is a folder, whatever its format. */
@NullMarked
package dev.pgo.interop.internal.folder;

import org.jspecify.annotations.NullMarked;
