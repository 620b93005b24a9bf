package dev.pgo.benchmarks.workloads;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the JUnit tests in a jar: {@code TestSuite JAR CLASSES}. Prints each one's outcome, and a digest of all. */
public final class TestSuite {
    private TestSuite() {}

    public static void main(String[] args) {
        Set<String> outcomes = new ConcurrentSkipListSet<>();
        TestExecutionListener listener = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) {
                    outcomes.add("outcome " + result.getStatus() + " " + test.getUniqueId());
                }
            }
        };
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(args[0]))))
                                .filters(ClassNameFilter.includeClassNamePatterns(args[1] + "Test"))
                                .build(),
                        listener);
        System.out.println("\n" + String.join("\n", outcomes));
        System.out.println("result " + outcomes.hashCode() + " 0");
        System.exit(0);
    }
}
