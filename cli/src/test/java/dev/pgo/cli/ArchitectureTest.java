package dev.pgo.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.ProfileFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to {@code docs/architecture.md}. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.pgo");
    private static final Pattern ENDING = Pattern.compile("\"(\\.[a-z.]+)\"");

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

    /** {@code Rehearsal} is left out, since it makes sample files as a user would. */
    @Test
    void eachToolchainIsNamedOnlyInItsOwnPackage() {
        Map<String, Set<String>> homes = new TreeMap<>();
        for (JavaFieldAccess access : CODE.get(Toolchain.class).getFieldAccessesToSelf()) {
            String user = access.getOriginOwner().getName();
            if (access.getTarget().getRawType().isEquivalentTo(Toolchain.class)
                    && !user.matches(".*\\.(Toolchain|Rehearsal)")) {
                homes.computeIfAbsent(access.getName(), constant -> new TreeSet<>())
                        .add(user.replaceFirst("^dev\\.pgo\\.(collector|interop\\.internal\\.\\w+)\\..*", "$1"));
            }
        }
        assertThat(homes)
                .isNotEmpty()
                .allSatisfy((constant, packages) -> assertThat(packages)
                        .as(constant)
                        .singleElement()
                        .asString()
                        .doesNotStartWith("dev.pgo."));
    }

    /** The agent writes {@code .prof} files, and a JVM's log of its decisions is a {@code .jfr} too. */
    @Test
    void onlyAFormatKnowsItsEnding() throws IOException {
        Map<String, Set<String>> knowers = new TreeMap<>();
        for (JavaClass type : CODE) {
            String module = type.getPackageName().replaceFirst("dev\\.pgo\\.(\\w+).*", "$1");
            Path source = Pgo.ROOT
                    .resolve(module.equals("cli") ? module : "profile-" + module)
                    .resolve("src/main/java/" + type.getName().replace('.', '/') + ".java");
            if (Files.exists(source) && !type.getSimpleName().equals("JitLog")) {
                ENDING.matcher(Files.readString(source))
                        .results()
                        .map(literal -> literal.group(1))
                        .filter(ending ->
                                !ending.equals(".prof") && ProfileFiles.hasProfileEnding(Path.of("a" + ending)))
                        .forEach(ending -> knowers.computeIfAbsent(ending, key -> new TreeSet<>())
                                .add(type.getPackageName()));
            }
        }
        assertThat(knowers)
                .isNotEmpty()
                .allSatisfy(
                        (ending, packages) -> assertThat(packages).as(ending).hasSize(1));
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
