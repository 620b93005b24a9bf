package dev.pgo.benchmarks.suites;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs the tests in a jar whose classes match a pattern, {@code Launch JAR PATTERN}, or one test, {@code Launch ID}. It
 * prints each test's outcome and unique id.
 */
public final class Launch {
    static final String OUTCOME = "outcome ";

    private Launch() {}

    public static void main(String[] args) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        if (args.length == 1) {
            request.selectors(DiscoverySelectors.selectUniqueId(args[0]));
        } else {
            request.selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(args[0]))))
                    .filters(ClassNameFilter.includeClassNamePatterns(args[1]));
        }
        Map<String, TestExecutionResult.Status> outcomes = new ConcurrentSkipListMap<>();
        LauncherFactory.create().execute(request.build(), new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) {
                    outcomes.put(test.getUniqueId(), result.getStatus());
                }
            }
        });
        // Some tests close standard output.
        System.err.println();
        outcomes.forEach((id, status) -> System.err.println(OUTCOME + status + " " + id));
        System.exit(0);
    }
}
