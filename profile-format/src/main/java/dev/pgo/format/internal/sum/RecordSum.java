package dev.pgo.format.internal.sum;

import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import java.util.List;

/** The sum of records that become one. */
interface RecordSum {
    /** Adds the record whose values and sites start at the given indices in a chunk. */
    void add(MethodShape shape, ChunkSum chunk, int valueAt, int siteAt);

    MethodProfile rounded(List<String> phaseNames);
}
