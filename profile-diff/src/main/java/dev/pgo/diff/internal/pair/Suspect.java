package dev.pgo.diff.internal.pair;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.NameOutline;
import dev.pgo.format.model.MethodShape;

/** A method that may have another name in the other profile. */
final class Suspect {
    // Getters, setters and plain constructors are shorter than this, and look alike all over a program.
    private static final int TELLING_BYTES = 16;

    final int index;
    final String name;
    final String owner;
    final String simpleName;
    final String descriptor;
    final String stem;
    final String source;
    final long schema;
    final Content content;

    Suspect(int index, MethodShape shape) {
        this.index = index;
        name = shape.name();
        NameOutline outline = NameOutline.of(name);
        owner = outline.owner();
        simpleName = outline.name();
        descriptor = JvmName.assume(name).erasedDescriptor();
        stem = shape.code() == null ? JvmName.unnumbered(name) : name;
        source = shape.source();
        schema = shape.schema();
        content = new Content(shape);
    }

    boolean isNumbered() {
        return stem.length() != name.length();
    }

    /** Returns whether the method itself has a serial number, and not only its class. */
    boolean isLambda() {
        return isNumbered() && JvmName.hasNumber(JvmName.assume(name).simpleName());
    }

    /** Returns whether it is a constructor of an anonymous class, whose code is the same in nearly all of them. */
    boolean isBoilerplate() {
        return simpleName.equals("<init>") && JvmName.hasNumber(owner);
    }

    /** Returns whether there is enough code that an equal method elsewhere is unlikely to be chance. */
    boolean isTelling() {
        return content.bytes >= TELLING_BYTES && !isBoilerplate();
    }
}
