package dev.pgo.format.model;

import dev.pgo.format.support.ProfileException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The code of a build, without counts. Instances are immutable. */
public class BuildCode {
    private final String name;
    private final Toolchain toolchain;
    private final List<MethodShape> shapes;
    private final Facts facts;
    private final String howToMake;

    /** Makes a build, which keeps the first shape of each name and schema. */
    public BuildCode(String name, Toolchain toolchain, Collection<MethodShape> shapes, Facts facts, String howToMake) {
        this.name = name;
        this.toolchain = toolchain;
        this.shapes = List.copyOf(new TreeSet<>(shapes));
        this.facts = facts;
        this.howToMake = howToMake;
    }

    /** Returns the name for reports and messages, usually the path as the user gave it. */
    public String name() {
        return name;
    }

    /** Returns the records that a run of the build would write, sorted. */
    public List<MethodShape> shapes() {
        return shapes;
    }

    /** Returns what a writer needs to know of this build, which replaces what a profile says under the same keys. */
    public Facts facts() {
        return facts;
    }

    /** Returns how a user gets the code of such a build, as a sentence for messages. */
    public String howToMake() {
        return howToMake;
    }

    /** Returns the shape for which the compiler would use a record: that of its name, schema and size. */
    public @Nullable MethodShape find(MethodShape record) {
        int index = Collections.binarySearch(shapes, record);
        return index >= 0 && shapes.get(index).counterCount() == record.counterCount() ? shapes.get(index) : null;
    }

    /** Returns the code as a profile knows it, where the build's files leave out a part of a record's identity. */
    public BuildCode fittedTo(Profile profile) {
        return this;
    }

    /**
     * Returns the profile in which each record that had no code has this build's, if that has its name and schema.
     *
     * @param profileName for the message
     * @throws ProfileException if the profile is of another toolchain
     */
    public Profile attachTo(String profileName, Profile profile) {
        requireToolchainOf(profileName, profile);
        return profile.map(method -> {
            MethodShape found = method.shape().code() == null ? find(method.shape()) : null;
            Code code = found == null ? null : found.code();
            return code == null ? method : method.withShape(method.shape().withCode(code));
        });
    }

    /** Refuses a profile of another toolchain. */
    protected final void requireToolchainOf(String profileName, Profile profile) {
        if (!profile.header().toolchain().equals(toolchain)) {
            throw new ProfileException(
                    name + ": it is code for " + toolchain + " profiles, but " + profileName + " is a "
                            + profile.header().toolchain() + " profile",
                    "Give a build of the program that was profiled.");
        }
    }
}
