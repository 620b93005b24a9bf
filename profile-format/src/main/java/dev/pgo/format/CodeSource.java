package dev.pgo.format;

import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;

/** A build that has been read, with the format that knows how its code goes with a profile. */
public record CodeSource(CodeFormat format, BuildCode code) {
    /** Returns the name for reports and messages, usually the path as the user gave it. */
    public String name() {
        return code.name();
    }

    /**
     * Returns the profile whose records have this build's code, where that has their name and schema.
     *
     * @param profileName for the message
     * @throws ProfileException if the profile is of another toolchain
     */
    public Profile attachTo(String profileName, Profile profile) {
        if (!profile.header().toolchain().equals(code.toolchain())) {
            throw new ProfileException(
                    name() + ": it is code for " + code.toolchain() + " profiles, but " + profileName + " is a "
                            + profile.header().toolchain() + " profile",
                    "Give a build of the program that was profiled.");
        }
        return format.attach(code, profile);
    }
}
