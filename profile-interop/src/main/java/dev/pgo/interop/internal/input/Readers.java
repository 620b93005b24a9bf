package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileReader;

/** The readers that remember shapes from file to file, so that the profiles of one build share them. */
public final class Readers {
    private final ProfileReader prof = new ProfileReader();

    ProfileReader prof() {
        return prof;
    }
}
