package dev.pgo.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks a test that takes too long for every build. It runs when {@code CI} is set, as {@code .ci/run} does. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(named = "CI", matches = ".+", disabledReason = "It is slow. Set CI=true to run it.")
public @interface Slow {}
