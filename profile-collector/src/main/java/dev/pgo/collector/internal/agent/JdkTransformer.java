package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.counts.Caveats;
import dev.pgo.collector.internal.counts.JdkWork;
import dev.pgo.collector.internal.counts.Measurement;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the JDK's classes count their work, both those that are loaded and those that follow.
 *
 * <p>The JVM shows a transformer no class that is loaded from within it, and fails a class for good if it is needed in
 * order to transform itself. So both of the agent's transformers run once beforehand, and load what they need.
 */
final class JdkTransformer implements ClassFileTransformer {
    private final Instrumentation jvm;
    private final ClassFilter filter;
    private final Caveats caveats;
    private final JdkWork work;

    /** The internal names of the classes that were transformed. */
    private final Set<String> seen = new HashSet<>();

    private JdkTransformer(Instrumentation jvm, ClassFilter filter, Measurement measurement) {
        this.jvm = jvm;
        this.filter = filter;
        this.caveats = measurement.caveats;
        this.work = new JdkWork(measurement, jvm);
    }

    /** Starts counting. The runtime must be connected. */
    static JdkTransformer install(Instrumentation jvm, ClassFilter filter, Measurement measurement) {
        RuntimeInstaller.installMeter();
        JdkTransformer transformer = new JdkTransformer(jvm, filter, measurement);
        transformer.work.rehearse();
        List<Class<?>> first = new ArrayList<>();
        List<Class<?>> rest = new ArrayList<>();
        for (Class<?> type : transformer.loaded(false)) {
            (type == Thread.class || type.getName().startsWith("java.lang.Pgo") ? first : rest).add(type);
        }
        jvm.addTransformer(transformer, true);
        // Changing what the probes call throws their compiled code away, so that comes before they are warmed.
        transformer.retransform(first);
        JdkWork.warmProbes();
        transformer.retransform(rest);
        transformer.retransform(transformer.loaded(false));
        return transformer;
    }

    /** Gives the classes their own code back, and returns how many kept their probes. */
    int remove() {
        jvm.removeTransformer(this);
        return Retransformer.apply(jvm, loaded(true)).size();
    }

    /** Lists as skipped the classes that were loaded where the JVM calls no agent. */
    void noteUnseen() {
        for (Class<?> type : loaded(false)) {
            skip(type.getName(), "it was loaded while the agent was changing another class");
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || !isChosen(name, module, loader, domain)) {
            return null;
        }
        try {
            synchronized (seen) {
                seen.add(name);
            }
            RedefinedClasses.changing(classFile);
            return work.instrument(classFile);
        } catch (Throwable e) {
            Trace.print(e);
            skip(name.replace('/', '.'), "it could not be instrumented (" + e + ")");
            return null;
        }
    }

    /** A class of the JDK that an include names is measured like the program's own. */
    private boolean isChosen(
            String name, Module module, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        String moduleName = module.getName();
        return moduleName != null
                && (moduleName.startsWith("java.") || (moduleName.startsWith("jdk.") && module.getLayer() != null))
                && JdkWork.concerns(name)
                && (loader == null || !filter.accepts(name.replace('/', '.'), module, domain));
    }

    private List<Class<?>> loaded(boolean wereSeen) {
        List<Class<?>> chosen = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (type.getModule().isNamed() && jvm.isModifiableClass(type)) {
                String name = type.getName().replace('.', '/');
                ClassLoader loader = type.getClassLoader();
                if (wasSeen(name) == wereSeen
                        && isChosen(
                                name, type.getModule(), loader, loader == null ? null : type.getProtectionDomain())) {
                    chosen.add(type);
                }
            }
        }
        return chosen;
    }

    private boolean wasSeen(String name) {
        synchronized (seen) {
            return seen.contains(name);
        }
    }

    private void retransform(List<Class<?>> classes) {
        for (Map.Entry<Class<?>, Throwable> refusal :
                Retransformer.apply(jvm, classes).entrySet()) {
            skip(refusal.getKey().getName(), "the JVM refused to change it (" + refusal.getValue() + ")");
        }
    }

    private void skip(String className, String reason) {
        caveats.skip(className, "its work is not counted: " + reason);
    }
}
