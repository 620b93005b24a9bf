package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions.Observation;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What a build's log says about one call.
 *
 * @param caller the function, or empty where the log gives only a place
 * @param file where the call is, without the folder of the build
 * @param copy tells the copies of a call apart, which inlining its function has made
 * @param done whether the compiler did it or declined
 * @param count the call's count as the compiler saw it, or NaN
 */
record Remark(
        Observation.Kind kind,
        String caller,
        String callee,
        String file,
        int line,
        int column,
        int copy,
        boolean done,
        String reason,
        double count) {

    /** Streams the remarks of one compiler's logs. */
    interface Reader {
        /** Refuses a log that lacks the remarks, and names the switch that records them. */
        void read(Path log, Consumer<Remark> into);
    }

    Remark withoutCaller() {
        return new Remark(kind, "", callee, file, line, column, copy, done, reason, count);
    }

    Remark withReasonCut(int length) {
        return reason.length() <= length
                ? this
                : new Remark(kind, caller, callee, file, line, column, copy, done, reason.substring(0, length), count);
    }

    /** Returns a hash of where in its function the call is. */
    int place() {
        return (line * 1021 + column) * 31 + copy;
    }
}
