package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.Caveats;
import dev.pgo.collector.internal.plan.Frameworks;
import dev.pgo.format.internal.name.Wildcards;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the classes to measure. The JDK's are chosen only by an include that does not start with a wildcard, and
 * those of its boot loader never, since the agent itself runs on them.
 */
final class ClassFilter {
    /** The JDK generates classes here, outside its modules. */
    private static final String[] GENERATED = {"jdk.internal.", "jdk.proxy", "com.sun.proxy.", "sun.reflect."};

    /** The agent's entry point is in the host's loader. */
    private static final String ENTRY_POINT = "dev.pgo.collector.internal.shaded.";

    private final List<String> includes;
    private final List<String> excludes;
    private final boolean tests;
    private final Instrumentation jvm;
    private final Caveats caveats;
    private final ClassLoader agentLoader = ClassFilter.class.getClassLoader();

    ClassFilter(AgentOptions options, Instrumentation jvm, Caveats caveats) {
        this.includes = options.includes();
        this.excludes = options.excludes();
        this.tests = options.tests();
        this.jvm = jvm;
        this.caveats = caveats;
    }

    /** This runs while core classes load, so it must load none. */
    boolean isOutOfReach(Module module, @Nullable ClassLoader loader) {
        return loader == agentLoader || (loader == null && module.isNamed());
    }

    boolean accepts(String name, Module module, @Nullable ProtectionDomain domain) {
        for (String prefix : GENERATED) {
            if (name.startsWith(prefix) && !isJdk(module, domain)) {
                return false;
            }
        }
        if (name.startsWith(ENTRY_POINT) || (tests && Frameworks.contains(name.replace('.', '/'), includes))) {
            return false;
        }
        for (String exclude : excludes) {
            if (Wildcards.matches(exclude, name)) {
                return false;
            }
        }
        return isJdk(module, domain) ? isIncluded(name, true) : includes.isEmpty() || isIncluded(name, false);
    }

    /** Returns the chosen classes among those that are loaded now. */
    List<Class<?>> loaded() {
        List<Class<?>> chosen = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (!isOutOfReach(type.getModule(), type.getClassLoader())
                    && jvm.isModifiableClass(type)
                    && accepts(type.getName(), type.getModule(), type.getProtectionDomain())) {
                chosen.add(type);
            }
        }
        return chosen;
    }

    /** Records it if an include asks for core classes. */
    void noteUnreachable() {
        if (includes.isEmpty()) {
            return;
        }
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (isIncluded(type.getName(), true)
                    && type.getModule().isNamed()
                    && type.getModule().getClassLoader() == null) {
                caveats.note("The classes of the module " + type.getModule().getName()
                        + " were not measured: the agent leaves the JDK's boot loader alone.");
            }
        }
    }

    private boolean isIncluded(String name, boolean literally) {
        for (String include : includes) {
            if (Wildcards.matches(include, name) && !(literally && include.startsWith("*"))) {
                return true;
            }
        }
        return false;
    }

    /** Libraries may name their modules {@code java.*}, and applications may be linked into the image: ask both. */
    private static boolean isJdk(Module module, @Nullable ProtectionDomain domain) {
        String name = module.getName();
        if (name == null || !(name.startsWith("java.") || name.startsWith("jdk."))) {
            return false;
        }
        CodeSource source = domain == null ? null : domain.getCodeSource();
        return source != null
                && source.getLocation() != null
                && source.getLocation().getProtocol().equals("jrt");
    }
}
