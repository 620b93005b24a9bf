package dev.pgo.interop.internal.gcc;

import dev.pgo.format.internal.build.CodeFormat;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The notes that {@code -ftest-coverage} puts beside each object: its functions' names, flow graphs and lines. */
public final class GcnoFormat implements CodeFormat {
    private static final String ENDING = ".gcno";

    @Override
    public List<String> endings() {
        return List.of(ENDING);
    }

    @Override
    public String howToMake() {
        return "With GCC, add -ftest-coverage to the instrumented build, and give the folder of its objects.";
    }

    /** Names each object for where its notes are now. {@link Fitting} gives it the name that it has in a profile. */
    @Override
    public BuildCode read(Path root, List<Path> files) {
        List<MethodShape> shapes = new ArrayList<>();
        Map<String, String> checked = new HashMap<>();
        Map<String, String> idents = new HashMap<>();
        for (Path file : files) {
            Gcno notes = Gcno.read(GcovFile.open(file, GcovFile.Kind.NOTES));
            String path = file.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
            String object = Names.objectAt(path.substring(0, path.length() - ENDING.length()) + GcdaFormat.ENDING);
            checked.put(object, notes.version().toString());
            for (Gcno.Function function : notes.functions()) {
                String name = Names.of(object, function.symbol());
                MethodShape shape =
                        FlowGraph.of(name, function, notes.version()).toShape();
                shapes.add(shape);
                idents.put(name, Integer.toUnsignedString(function.ident()));
                checked.put(name, Integer.toString(function.lineChecksum()));
            }
        }
        if (shapes.isEmpty()) {
            throw new ProfileException(root + ": its " + ENDING + " files describe no function", howToMake());
        }
        Facts facts = new Facts(Map.of(Facts.CHECKED, checked, Facts.IDENTITY, idents));
        return new BuildCode(root.toString(), Toolchain.GCC, shapes, facts, howToMake()) {
            @Override
            public BuildCode fittedTo(Profile profile) {
                return new Fitting(this, profile).build();
            }

            @Override
            public Profile attachTo(String profileName, Profile profile) {
                requireToolchainOf(profileName, profile);
                BuildCode fitted = fittedTo(profile);
                return fitted.attachTo(
                        profileName, Names.withSymbols(profile, fitted.facts().table(Facts.IDENTITY)));
            }
        };
    }
}
