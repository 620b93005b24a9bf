package dev.pgo.collector.internal.counts;

import dev.pgo.collector.AgentOptions;
import dev.pgo.format.model.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The phases of a run. Layer 0 is start-up and layer i + 1 the ith declared phase; they may begin in any order. Callers
 * hold the {@link Measurement}'s lock for all but {@link #startedBy} and {@link #currentLayer}.
 */
final class Phases {
    private static final int[] NONE = {};

    private final List<AgentOptions.Phase> declared;
    private final long[] entries;

    /** The layers that have begun, in order of time. */
    private final List<Integer> timeline = new ArrayList<>(List.of(0));

    private volatile int currentLayer;

    Phases(List<AgentOptions.Phase> declared) {
        this.declared = declared;
        this.entries = new long[declared.size()];
    }

    int layerCount() {
        return declared.size() + 1;
    }

    int currentLayer() {
        return currentLayer;
    }

    List<Integer> timeline() {
        return timeline;
    }

    int[] startedBy(String methodName) {
        int[] phases = NONE;
        for (int phase = 0; phase < entries.length; phase++) {
            if (declared.get(phase).startsAt(methodName)) {
                phases = Arrays.copyOf(phases, phases.length + 1);
                phases[phases.length - 1] = phase;
            }
        }
        return phases;
    }

    /** Counts an entry of the phase's method, and returns whether it is the one that starts it. */
    boolean isDue(int phase) {
        return ++entries[phase] == declared.get(phase).entry();
    }

    boolean isPast(int phase) {
        return entries[phase] >= declared.get(phase).entry();
    }

    void begin(int phase) {
        timeline.add(phase + 1);
        currentLayer = phase + 1;
    }

    List<Header.Phase> forHeader() {
        List<Header.Phase> phases = new ArrayList<>();
        for (int layer = 0; !declared.isEmpty() && layer < layerCount(); layer++) {
            String name =
                    layer == 0 ? AgentOptions.STARTUP : declared.get(layer - 1).name();
            phases.add(new Header.Phase(name, timeline.contains(layer)));
        }
        return phases;
    }
}
