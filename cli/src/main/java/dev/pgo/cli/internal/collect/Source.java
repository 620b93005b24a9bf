package dev.pgo.cli.internal.collect;

import dev.pgo.collector.Destination;
import java.io.IOException;

/** What {@code collect} measures: a command, or a running JVM. */
public interface Source {
    /** Measures once, writes the profile, and returns the exit status. */
    int record(Destination destination) throws IOException, InterruptedException;
}
