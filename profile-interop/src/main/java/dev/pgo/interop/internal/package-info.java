/** What the other modules may ask about files and builds, beyond the API. The packages beneath are this module's alone. */
@NullMarked
package dev.pgo.interop.internal;

import org.jspecify.annotations.NullMarked;
