package dev.pgo.collector.internal.plan;

import dev.pgo.format.internal.name.Wildcards;
import java.util.List;

/** The libraries that run tests, and those that tests assert and mock with. Their work is no test's work. */
public final class Frameworks {
    private static final String[] PACKAGES = {
        "com/google/common/truth/",
        "com/intellij/junit",
        "com/intellij/rt/",
        "io/mockk/",
        "junit/",
        "net/bytebuddy/",
        "org/apache/maven/plugin/surefire/",
        "org/apache/maven/surefire/",
        "org/apiguardian/",
        "org/assertj/",
        "org/easymock/",
        "org/gradle/",
        "org/hamcrest/",
        "org/jacoco/agent/",
        "org/junit/",
        "org/mockito/",
        "org/objenesis/",
        "org/openjdk/jmh/",
        "org/opentest4j/",
        "org/testng/",
        "worker/org/gradle/"
    };

    private static final String JMH_SAMPLES = "org/openjdk/jmh/samples/";

    private Frameworks() {}

    /** Returns whether a class, by its internal name, is one of theirs and no include asks for it by name. */
    public static boolean contains(String className, List<String> includes) {
        boolean contains = false;
        for (String start : PACKAGES) {
            contains |= className.startsWith(start) && !className.startsWith(JMH_SAMPLES);
        }
        for (int i = 0; contains && i < includes.size(); i++) {
            String include = includes.get(i);
            contains = include.startsWith("*") || !Wildcards.matches(include, className.replace('/', '.'));
        }
        return contains || isGeneratedByJmh(className);
    }

    /** Returns whether JMH generated a class to run a benchmark. */
    public static boolean isGeneratedByJmh(String className) {
        return className.endsWith("_jmhTest") || className.contains("_jmhType");
    }
}
