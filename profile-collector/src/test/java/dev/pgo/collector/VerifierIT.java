package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.collector.programs.Libraries;
import dev.pgo.collector.programs.LinkAll;
import dev.pgo.testing.Slow;
import groovy.lang.GroovyShell;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mozilla.javascript.Context;
import org.tukaani.xz.XZ;

/** Code from javac, ecj and the Kotlin, Scala and Groovy compilers stays valid with every kind of probe in it. */
@Slow
class VerifierIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.pgo.collector.Jdk#hosts")
    void everyClassThatLinksWithoutTheAgentLinksWithIt(Jdk jdk) throws Exception {
        Object[] jars = Stream.of(
                        JsonParser.class,
                        ObjectMapper.class,
                        XZ.class,
                        Context.class,
                        org.h2.Driver.class,
                        BatchCompiler.class,
                        kotlin.Unit.class,
                        scala.Option.class,
                        GroovyShell.class)
                .map(Host::jarOf)
                .toArray();
        Host host = new Host(folder, jdk).flags("-XX:TieredStopAtLevel=1");

        Run plain = host.plain(LinkAll.class, jars);
        Run ours = host.collect(jdk.equals(Jdk.CURRENT) ? "memory,jdk" : "memory", LinkAll.class, jars);

        assertThat(ours.out()).isEqualTo(plain.out());
        assertThat(ours.profile().methods()).hasSizeGreaterThan(100_000);
        assertThat(ours.profile().skipped())
                .allMatch(skipped -> skipped.reason().contains("64 KiB"));
    }

    @Test
    void kotlinScalaAndGroovyGiveTheSameResults() throws Exception {
        Host host = new Host(folder).flags("-XX:TieredStopAtLevel=1");

        Run ours = host.collect("", Libraries.class, "languages");

        assertThat(ours.out())
                .isEqualTo(host.plain(Libraries.class, "languages").out());
        assertThat(ours.entries("Script1$_run_closure1.doCall(Ljava/lang/Object;)*"))
                .isEqualTo(6);
    }
}
