package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.collector.internal.build.ClassFiles;
import dev.pgo.format.model.BuildCode;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.internal.CodeInputs;
import dev.pgo.report.internal.section.StaleSections;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** {@code --code}, which every command that reads profiles takes. */
final class CodeOption {
    final OptionSpec spec = Specs.repeatable(
            "--code",
            "BUILD",
            "Give records their flow graphs and lines from the build that was trained: a folder of LLVM's"
                    + " instrumented IR, or of GCC's .gcno files. May be repeated.",
            Path.class);

    private @Nullable ProfileInputs code;
    private boolean checked;

    /** Returns the option that names a newer build, for a command that does something of its own with that. */
    static OptionSpec onto(String what) {
        return Specs.option("--onto", "BUILD", what + " A BUILD is as for --code, or class files and jars.")
                .type(Path.class)
                .build();
    }

    static BuildCode read(Path build) {
        return new CodeInputs(new ClassFiles()).read(build);
    }

    /** Returns a resolver that attaches the builds. With {@code watchLines} it watches the profiles even without any. */
    ProfileInputs addTo(ProfileInputs resolver, boolean watchLines) {
        List<Path> builds = Specs.values(spec);
        if (code == null && (watchLines || !builds.isEmpty())) {
            code = resolver.withCode(builds.stream().map(CodeOption::read).toList());
        }
        return code == null ? resolver : code;
    }

    /** Refuses a wrong build, and warns of one that is nearly right. Call it once the inputs are read. */
    void check() {
        if (code != null && !checked) {
            checked = true;
            code.checkCode()
                    .forEach(fit -> Messages.warn(
                            StaleSections.misfit(fit.build(), fit.profile(), fit.misfits(), fit.share())));
        }
    }

    /** Returns whether the profiles were watched, and none of them has source lines. */
    boolean sawNoLines() {
        return code != null && code.sawNoLines();
    }
}
