package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.plan.Frameworks;
import dev.pgo.collector.internal.plan.ProbePlan;
import dev.pgo.collector.internal.probe.MethodIds;
import dev.pgo.collector.internal.probe.ProbeContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of one class file. Loading the same bytes again, in any loader, uses the same counters, so a host that
 * reloads its classes does not make the agent grow.
 */
final class MeasuredClass implements ProbeContext {
    private static final String[] JDK_NAMES = {
        "java/", "javax/", "jdk/", "sun/", "com/sun/", "org/ietf/", "org/w3c/", "org/xml/"
    };

    private final Measurement measurement;
    private final long checksum;
    private final @Nullable MeasuredMethod[] methods;
    private boolean written;

    MeasuredClass(Measurement measurement, long checksum, int methodCount) {
        this.measurement = measurement;
        this.checksum = checksum;
        this.methods = new MeasuredMethod[methodCount];
    }

    /** Marks the class as instrumented. Until then its methods are left out, since they are not counted. */
    synchronized void written() {
        written = true;
    }

    synchronized void addTo(List<MeasuredMethod> all) {
        for (MeasuredMethod method : methods) {
            if (written && method != null) {
                all.add(method);
            }
        }
    }

    @Override
    public boolean measuresMemory() {
        return measurement.layouts != null;
    }

    @Override
    public boolean measuresJdk() {
        return measurement.options.jdk();
    }

    @Override
    public boolean measures(String className) {
        for (String start : JDK_NAMES) {
            if (className.startsWith(start)) {
                return false;
            }
        }
        return !isFramework(className) && measurement.options.chooses(className.replace('/', '.'));
    }

    @Override
    public boolean measuresTests() {
        return measurement.tests != null;
    }

    @Override
    public boolean isFramework(String className) {
        return measuresTests() && Frameworks.contains(className, measurement.options.includes());
    }

    @Override
    public int layoutOf(String arrayType) {
        return measurement.layouts == null ? 0 : measurement.layouts.of(arrayType);
    }

    @Override
    public int[] phasesStartedBy(String methodName) {
        return measurement.phases.startedBy(methodName);
    }

    @Override
    public MethodIds register(int index, ProbePlan plan) {
        MeasuredMethod method = methods[index];
        if (method == null) {
            method = new MeasuredMethod(plan, checksum, measurement.lease, measurement.ledger);
            methods[index] = method;
            if (measurement.tests != null) {
                measurement.tests.register(method);
            }
        }
        return method.ids;
    }

    @Override
    public void skip(int index, String methodName, String reason) {
        methods[index] = null;
        measurement.caveats.skip(methodName, reason);
    }

    @Override
    public void grewHuge(String methodName) {
        measurement.caveats.grewHuge(methodName);
    }
}
