package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import java.nio.file.Path;

/** A source that comes from a file or a run's folder. */
public interface InputSource extends ProfileSource {
    Path file();
}
