package dev.pgo.interop.internal.iprof;

import java.util.Arrays;
import java.util.Optional;

/** The lists of an {@code .iprof} whose items are a context and its records. A record's last number is its count. */
enum Section {
    CALL_COUNTS("callCountProfiles", 1, "one count"),
    CONDITIONALS("conditionalProfiles", 3, "triples of bci, index and count"),
    VIRTUAL_INVOKES("virtualInvokeProfiles", 2, "pairs of type id and count"),
    INSTANCE_OFS("instanceofProfiles", 2, "pairs of type id and count"),
    MONITORS("monitorProfiles", 2, "pairs of type id and count"),
    SAMPLES("samplingProfiles", 1, "one count");

    final String field;
    final int width;
    final String layout;

    Section(String field, int width, String layout) {
        this.field = field;
        this.width = width;
        this.layout = layout;
    }

    static Optional<Section> of(String field) {
        return Arrays.stream(values()).filter(each -> each.field.equals(field)).findFirst();
    }
}
