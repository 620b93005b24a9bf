package dev.pgo.diff.internal.tests;

import dev.pgo.format.internal.tests.TestRun;

/** What is compared of a test. */
public enum Amount {
    WORK,
    BYTES;

    long of(TestRun.Cost cost) {
        return this == WORK ? cost.work() : cost.bytes();
    }
}
