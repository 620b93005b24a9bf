package dev.pgo.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to {@code docs/architecture.md}. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.pgo");

    @Test
    void dataFlowsOneWayThroughTheModules() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("format")
                .definedBy("dev.pgo.format..")
                .layer("interop")
                .definedBy("dev.pgo.interop..")
                .layer("collector")
                .definedBy("dev.pgo.collector..")
                .layer("diff")
                .definedBy("dev.pgo.diff..")
                .layer("merge")
                .definedBy("dev.pgo.merge..")
                .layer("report")
                .definedBy("dev.pgo.report..")
                .layer("cli")
                .definedBy("dev.pgo.cli..")
                .whereLayer("format")
                .mayNotAccessAnyLayer()
                .whereLayer("interop")
                .mayOnlyAccessLayers("format")
                .whereLayer("collector")
                .mayOnlyAccessLayers("format")
                .whereLayer("diff")
                .mayOnlyAccessLayers("format")
                .whereLayer("merge")
                .mayOnlyAccessLayers("format", "interop", "diff")
                .whereLayer("report")
                .mayOnlyAccessLayers("format", "diff", "merge")
                .check(CODE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.pgo.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void fileFormatsAreKnownOnlyToTheirOwnModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.pgo.interop..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.pgo.interop.internal.*..")
                .check(CODE);
    }

    @Test
    void noAnalysisOrReportAsksWhichToolchainItHas() {
        assertThat(CODE.get(Toolchain.class).getFieldAccessesToSelf())
                .filteredOn(access -> access.getTarget().getRawType().isEquivalentTo(Toolchain.class))
                .isNotEmpty()
                .extracting(access -> access.getOriginOwner().getName())
                .noneMatch(owner -> owner.matches("dev\\.pgo\\.(diff|merge|report)\\..*"));
    }

    @Test
    void runsThatMayBeOfSeveralBuildsAreAddedWithTheirArmsInOrder() {
        assertThat(CODE.get(ProfileSum.class).getMethodCallsToSelf())
                .filteredOn(call -> call.getName().equals("of"))
                .extracting(call -> call.getOriginOwner().getSimpleName())
                // The collector adds the JVMs of one command, and .NET's writer the twins within one profile.
                .containsOnly("ProfileSum", "ArmOrder", "CollectedRun", "MibcWriter");
    }

    @Test
    void theManualNamesEveryPublicType() throws IOException {
        String page = Files.readString(Pgo.ROOT.resolve("docs/java-api.md"));
        assertThat(api().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(page).contains("`" + name + "`"));
    }

    @Test
    void onlyTheResultsThatReportsDrawOnLeadToInternalTypes() {
        Set<String> leaking = new TreeSet<>();
        api().flatMap(type -> type.getMethods().stream())
                .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(method -> method.getAllInvolvedRawTypes().stream()
                        .anyMatch(type -> type.getPackageName().matches("dev\\.pgo\\..*internal.*")))
                .forEach(method -> leaking.add(method.getOwner().getSimpleName() + "." + method.getName()));
        assertThat(leaking)
                .isSubsetOf(List.of(
                        "ProfileDiff.details", "ProfileDiff.ofSums", "ProfileSummary.calls", "SetComparison.tests"));
    }

    private static Stream<JavaClass> api() {
        return CODE.stream()
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC)
                        && !type.getPackageName().matches(".*\\.(internal|cli)(\\..*)?"));
    }
}
