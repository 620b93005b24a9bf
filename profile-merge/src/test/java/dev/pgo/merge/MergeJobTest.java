package dev.pgo.merge;

import static dev.pgo.merge.Profiles.method;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A job publishes, or fails and changes nothing. */
class MergeJobTest {
    @TempDir
    Path folder;

    private Path output;
    private byte[] before;

    @BeforeEach
    void publishOtherCounts() throws IOException {
        output = write("app.prof", Toolchain.JVM, 900, 100);
        before = Files.readAllBytes(output);
        write("in/a.prof", Toolchain.JVM, 100, 900);
    }

    private Path write(String name, Toolchain toolchain, long... counts) {
        Path file = folder.resolve(name);
        ProfileWriter.write(
                Profile.of(Header.builder(toolchain).build(), List.of(method("a.B.f()V", counts)), List.of()), file);
        return file;
    }

    private MergeJob job(Path to) {
        return new MergeJob(to, new MergeOptions()).input(folder.resolve("in").toString());
    }

    @Test
    void aMistypedHoldBesideAnOutputIsRefused() {
        assertThatThrownBy(job(output).hold(folder.resolve("ap.prof"))::run)
                .hasMessageContainingAll("ap.prof", "Check the name");
        assertThat(output).hasBinaryContent(before);
    }

    @Test
    void aReportThatCannotBeWrittenLeavesTheProfile() {
        Path report = folder.resolve("report.txt");
        MergeJob job = job(output).hold(output).report(report, (result, out) -> {
            throw new IOException("No space left on device");
        });
        assertThatThrownBy(job::run).hasMessageContainingAll("report.txt", "No space left");
        assertThat(output).hasBinaryContent(before);
        assertThat(report).doesNotExist();
    }

    @Test
    void aProfileThatCannotBeWrittenLeavesTheReport() throws IOException {
        Path report = Files.writeString(folder.resolve("report.txt"), "yesterday");
        MergeJob job = job(folder.resolve("app.profdata")).report(report, (result, out) -> out.write('x'));
        assertThatThrownBy(job::run).hasMessageContaining("cannot hold a jvm profile");
        assertThat(report).hasContent("yesterday");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theOutputKeepsItsMode() throws IOException {
        Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("r--r-----"));
        job(output).hold(output).run();
        assertThat(Files.readAllBytes(output)).isNotEqualTo(before);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(output)))
                .isEqualTo("r--r-----");
    }

    @Test
    void aFormatThatCouldNotBeHeldOnTheSecondNightIsRefusedOnTheFirst() {
        Path export = folder.resolve("app.iprof");
        assertThatThrownBy(job(export).hold(export)::run).hasMessageContaining("cannot be held");
        assertThat(export).doesNotExist();
    }

    @Test
    void anEmptyDefaultPgoMeansThatNothingIsPublished() throws IOException {
        Path empty = Files.createFile(folder.resolve("default.pgo"));
        assertThat(job(folder.resolve("new.prof")).hold(empty).run().result().hold())
                .isNull();
    }
}
