package dev.pgo.collector.internal.counts;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.code.ClassOutline;
import dev.pgo.collector.internal.code.OffsetReader;
import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.probe.ClassInstrumenter;
import dev.pgo.format.internal.name.Wildcards;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** All that the agent measures in one JVM. Classes are instrumented in parallel; readings take this object's lock. */
public final class Measurement {
    public final Caveats caveats = new Caveats();

    /** Null unless tests are measured. */
    public final @Nullable TestLedger tests;

    final AgentOptions options;
    final Phases phases;
    final NativeLedger ledger;
    final IdLease lease = new IdLease();

    /** Null unless memory is measured. */
    final @Nullable ArrayLayouts layouts;

    private final Map<String, MeasuredClass> definitions = new ConcurrentHashMap<>();
    private final Map<String, String> supertypes = new ConcurrentHashMap<>();

    public Measurement(AgentOptions options, Instrumentation jvm) {
        this.options = options;
        tests = options.tests() ? new TestLedger(caveats) : null;
        phases = new Phases(options.phases());
        ledger = new NativeLedger(phases.layerCount());
        layouts = options.memory() ? new ArrayLayouts(jvm) : null;
    }

    /** Returns a class file with probes, and takes its methods into the profile. */
    public byte[] instrument(byte[] classFile, OffsetReader reader) {
        ClassOutline outline = new ClassOutline(reader);
        long checksum = checksum(classFile);
        MeasuredClass fresh = new MeasuredClass(this, checksum, outline.methodCount);
        MeasuredClass known = definitions.putIfAbsent(outline.name + ' ' + checksum, fresh);
        MeasuredClass definition = known == null ? fresh : known;
        synchronized (definition) {
            byte[] instrumented = new ClassInstrumenter(reader, outline, definition).instrument();
            definition.written();
            supertypes.put(StableNames.of(outline.name.replace('/', '.')), outline.supertypes);
            return instrumented;
        }
    }

    /**
     * Counts one entry towards a phase, begins the phase if that was due, and returns whether it is no longer awaited.
     * Other threads that enter the phase's method meanwhile wait here.
     */
    public synchronized boolean countTowardsPhase(int phase) {
        if (!phases.isPast(phase) && phases.isDue(phase)) {
            try {
                begin(phase);
            } catch (VirtualMachineError e) {
                caveats.note("A phase could not begin: the JVM was out of heap or stack at that moment.");
            }
        }
        return phases.isPast(phase);
    }

    /** Returns the counts so far under the given header, with phases and notes filled in. */
    public synchronized Profile snapshot(Header.Builder header) {
        Facts facts = tests == null ? Facts.NONE : tests.close(Facts.NONE);
        List<MeasuredMethod> methods = methods();
        methods.sort(null);
        List<MethodProfile> records = new ArrayList<>(methods.size());
        List<MethodProfile> twins = new ArrayList<>();
        for (int i = 0; i < methods.size(); i++) {
            MeasuredMethod method = methods.get(i);
            boolean isTwin = (i > 0 && methods.get(i - 1).shape.compareTo(method.shape) == 0)
                    || (i + 1 < methods.size() && methods.get(i + 1).shape.compareTo(method.shape) == 0);
            (isTwin ? twins : records).add(new MethodProfile(PhaseCounts.of(method, phases, ledger)));
        }
        header.phases(phases.forHeader()).notes(caveats.notes()).memory(layouts != null);
        if (!twins.isEmpty()) {
            records.addAll(PhaseCounts.sum(twins, header.build()));
        }
        header.facts(Conditions.withJdk(facts.with(Facts.SUPERTYPES, supertypes), jdkRelease()));
        return Profile.of(header.build(), records, caveats.skipped());
    }

    /** Returns whether a class's {@code main} ran and returned, or null if it is not measured. */
    public synchronized @Nullable Boolean mainReturned(String className) {
        for (String excluded : options.excludedThreads()) {
            if (Wildcards.matches(excluded, "main")) {
                return null;
            }
        }
        Boolean returned = null;
        for (MeasuredMethod method : methods()) {
            String name = method.shape.name();
            if (name.startsWith(className)) {
                if (name.equals(className + ".main([Ljava/lang/String;)V")) {
                    return method.alwaysReturned();
                } else if (name.equals(className + ".main()V")) {
                    returned = method.alwaysReturned();
                }
            }
        }
        return returned;
    }

    /** Frees the counters, once the classes have their own code back. */
    public void release() {
        lease.release();
    }

    private void begin(int phase) {
        int boundary = phases.timeline().size() - 1;
        for (MeasuredMethod method : methods()) {
            Counts counts = method.read();
            if (counts != null) {
                while (method.atBoundaries.size() <= boundary) {
                    method.atBoundaries.add(null);
                }
                method.atBoundaries.set(boundary, counts);
            }
        }
        phases.begin(phase);
    }

    private List<MeasuredMethod> methods() {
        List<MeasuredMethod> methods = new ArrayList<>();
        for (MeasuredClass definition : definitions.values()) {
            definition.addTo(methods);
        }
        return methods;
    }

    private static String jdkRelease() {
        Runtime.Version version = Runtime.version();
        return version.feature() + "." + version.interim() + "." + version.update();
    }

    private static long checksum(byte[] bytes) {
        CRC32 high = new CRC32();
        CRC32C low = new CRC32C();
        high.update(bytes, 0, bytes.length);
        low.update(bytes, 0, bytes.length);
        return high.getValue() << 32 | low.getValue();
    }
}
