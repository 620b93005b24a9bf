/** Where profiles go: new names that replace nothing, and the folder through which the JVMs of one command report. */
@NullMarked
package dev.pgo.collector.internal.files;

import org.jspecify.annotations.NullMarked;
