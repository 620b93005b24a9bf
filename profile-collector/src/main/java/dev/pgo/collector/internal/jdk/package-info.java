/** Stand-ins for JDK members that code compiled for release 17 cannot name. The build renames every use to the JDK's own class, by the prefixes in the pom, and leaves these out of the agent jar. */
@NullMarked
package dev.pgo.collector.internal.jdk;

import org.jspecify.annotations.NullMarked;
