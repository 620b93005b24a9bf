package dev.pgo.benchmarks.workloads;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Compiles a folder of sources with the Eclipse compiler, and writes no class files. */
final class EcjCompile implements Workload {
    private final Path sources;

    EcjCompile(Path sources) {
        this.sources = sources;
    }

    @Override
    public long iterate() {
        StringWriter messages = new StringWriter();
        PrintWriter out = new PrintWriter(messages);
        String[] arguments = {"-17", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", "none", sources.toString()};
        if (!BatchCompiler.compile(arguments, out, out, null)) {
            throw new IllegalStateException(messages.toString());
        }
        return 0;
    }
}
