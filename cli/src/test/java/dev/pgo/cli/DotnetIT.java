package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pgo.testing.Guide;
import dev.pgo.testing.Tools;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The .NET runtime loads what we write, and finds in it the methods and types of the input. */
class DotnetIT {
    @TempDir
    static Path folder;

    private static Pgo pgo;

    /** Calls the compiler itself: {@code dotnet build} is slow, and may look for packages. */
    @BeforeAll
    static void compileTheSecondOpinion() throws Exception {
        Path root = Tools.require("dotnet").toRealPath().getParent();
        pgo = new Pgo(folder).with("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        try (InputStream source = DotnetIT.class.getResourceAsStream("Mibc.cs")) {
            Files.copy(source, folder.resolve("Mibc.cs"));
        }
        Files.writeString(folder.resolve("Mibc.runtimeconfig.json"), """
                {"runtimeOptions": {"rollForward": "LatestMajor",
                                    "framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}""");
        pgo.with("ROOT", root.toString()).shell("""
                compilers=("$ROOT"/sdk/1?.*/Roslyn/bincore/csc.dll)
                packs=("$ROOT"/packs/Microsoft.NETCore.App.Ref/1?.*/ref/*)
                libraries=("${packs[0]}"/*.dll)
                dotnet "${compilers[0]}" -unsafe "${libraries[@]/#/-r:}" Mibc.cs -out:Mibc.dll
                """).succeeded();
    }

    @Test
    void theGuidesBlendResolvesAsItsInputsDo() throws Exception {
        pgo.shell("""
                mkdir profiles
                dotnet Mibc.dll make profiles/2026-03-01.mibc 880
                dotnet Mibc.dll make profiles/2026-03-02.mibc 900
                dotnet Mibc.dll make profiles/2026-03-03.mibc 920
                """).succeeded();
        for (String commands : Guide.commands("dotnet")) {
            pgo.shell(commands).succeeded();
        }
        assertThat(resolved("app.mibc"))
                .hasSizeGreaterThan(10)
                .noneMatch(entry -> entry.contains("unresolved"))
                .isEqualTo(resolved("profiles/2026-03-03.mibc"));
        assertThat(pgo.run("show", "app.mibc", "--format", "json")
                        .succeeded()
                        .json()
                        .findValues("edges"))
                .extracting(edges -> edges.findValuesAsText("count"))
                .containsOnly(List.of("900", "100"));
    }

    /** Methods of the profiled program, and those that .NET has since lost, fail to resolve with the same message. */
    @ParameterizedTest
    @ValueSource(strings = {"v1-7a5a9507", "v2-aa1957e1", "v3-232d322d", "v4-e87c6ae9"})
    void aRealProfileResolvesAsBeforeByWayOfAProf(String name) {
        Path real = Pgo.ROOT.resolve("../shared/data/mibc/" + name + ".mibc").normalize();
        assumeTrue(Files.exists(real), "there is no " + real);
        pgo.run("convert", real, "-o", "real.prof").succeeded();
        pgo.run("convert", "real.prof", "-o", "real.mibc").succeeded();
        assertThat(resolved("real.mibc"))
                .isEqualTo(resolved(real.toString()))
                .filteredOn(entry -> !entry.contains("unresolved"))
                .hasSizeGreaterThan(250);
    }

    private static List<String> resolved(String file) {
        return pgo.with("FILE", file)
                .shell("dotnet Mibc.dll list \"$FILE\"")
                .succeeded()
                .out()
                .lines()
                .toList();
    }
}
