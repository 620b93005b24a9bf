package dev.pgo.interop.internal.gcc;

import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells apart the runs below a folder. A run has subfolders of its own, so {@code a/util.gcda} beside {@code
 * b/util.gcda} may be two runs or two objects of one. Subfolders are runs if their names say so, or if they hold the
 * counts of the very same compiled objects. Where they only look alike, we refuse.
 */
final class Runs {
    private static final Pattern RUN_NAME = Pattern.compile("run(?:[-_.].+|\\d+)", Pattern.CASE_INSENSITIVE);

    /** How many of the files that two folders have in common are compared. */
    private static final int COMPARED = 8;

    /** How the files of two folders compare. */
    private enum Likeness {
        UNRELATED,
        /** Two builds of one program, or one source that a build compiles twice. */
        SAME_FUNCTIONS,
        SAME_OBJECTS
    }

    /** A folder, and the paths of the files below it. */
    private record Tree(Path folder, List<Path> files) {
        List<Tree> subfolders() {
            Map<Path, Tree> trees = new LinkedHashMap<>();
            for (Path file : files) {
                if (file.getNameCount() > 1) {
                    trees.computeIfAbsent(file.getName(0), name -> new Tree(folder.resolve(name), new ArrayList<>()))
                            .files
                            .add(file.subpath(1, file.getNameCount()));
                }
            }
            return List.copyOf(trees.values());
        }

        /** Returns this folder, and each below it that still has all of its files. */
        List<Tree> chain() {
            List<Tree> chain = new ArrayList<>(List.of(this));
            subfolders().stream()
                    .filter(subfolder -> subfolder.files.size() == files.size())
                    .forEach(subfolder -> chain.addAll(subfolder.chain()));
            return chain;
        }

        boolean isOurOutput() {
            try {
                return GcovFile.open(folder.resolve(files.get(0)), GcovFile.Kind.COUNTS)
                                .stamp()
                        == Gcda.ourStamp(files.get(0).getNameCount());
            } catch (ProfileException e) {
                return false;
            }
        }

        Tree ownFiles() {
            return new Tree(
                    folder,
                    files.stream().filter(file -> file.getNameCount() == 1).toList());
        }
    }

    private final Predicate<Path> isDated;

    private Runs(Predicate<Path> isDated) {
        this.isDated = isDated;
    }

    /**
     * Returns each run's folder with its files.
     *
     * @param isDated whether a folder's path has a date that ends in its own name
     */
    static Map<Path, List<Path>> below(Path root, List<Path> files, Predicate<Path> isDated) {
        Map<Path, List<Path>> runs = new LinkedHashMap<>();
        Tree all = new Tree(root, files.stream().map(root::relativize).toList());
        for (Tree run : levelled(new Runs(isDated).find(all, false))) {
            runs.put(run.folder, run.files.stream().map(run.folder::resolve).toList());
        }
        return runs;
    }

    /** Below a dated folder, a date is part of an object's path, such as {@code build-20260302/main.gcda}. */
    private List<Tree> find(Tree tree, boolean belowDate) {
        if (hasRunName(tree)) {
            return List.of(tree);
        }
        List<Tree> subfolders = tree.subfolders();
        Tree own = tree.ownFiles();
        if (!own.files.isEmpty()) {
            for (Tree subfolder : subfolders) {
                Likeness likeness = compare(own, subfolder);
                if (likeness == Likeness.SAME_OBJECTS
                        || (likeness != Likeness.UNRELATED && isNamed(subfolder, false))) {
                    throw unclear(own, subfolder);
                }
            }
            return List.of(tree);
        }
        if (tree.isOurOutput()) {
            return List.of(tree);
        }
        boolean dated = belowDate || isDated.test(tree.folder);
        List<Tree> runs = new ArrayList<>();
        int named = 0;
        for (Tree subfolder : subfolders) {
            List<Tree> inside = find(subfolder, dated);
            named += isNamed(subfolder, dated) || !inside.get(0).folder.equals(subfolder.folder) ? 1 : 0;
            runs.addAll(inside);
        }
        return named == subfolders.size() || areRuns(runs, named > 0) ? runs : List.of(tree);
    }

    /**
     * Goes down into a run's only subfolder where that has the same objects as another run. A day may have one host's
     * folder where the others have several.
     */
    private static List<Tree> levelled(List<Tree> runs) {
        Map<Path, List<Tree>> holders = new HashMap<>();
        for (Tree run : runs) {
            for (Tree tree : run.chain()) {
                holders.computeIfAbsent(tree.files.get(0), file -> new ArrayList<>())
                        .add(tree);
            }
        }
        Predicate<Tree> hasTwin = tree -> holders.getOrDefault(tree.files.get(0), List.of()).stream()
                .anyMatch(other -> !other.folder.equals(tree.folder) && compare(tree, other) == Likeness.SAME_OBJECTS);
        return runs.stream()
                .map(run -> hasRunName(run)
                                || holders.getOrDefault(run.files.get(0), List.of())
                                                .size()
                                        > 1
                        ? run
                        : run.chain().stream().filter(hasTwin).findFirst().orElse(run))
                .toList();
    }

    private boolean isNamed(Tree tree, boolean belowDate) {
        return hasRunName(tree)
                || (!belowDate && isDated.test(tree.folder))
                // A process id, as %p gives.
                || String.valueOf(tree.folder.getFileName()).matches("\\d+")
                // With -fprofile-generate=DIR, GCC puts all files right into DIR, with # for each / of their paths.
                || tree.files.stream().allMatch(file -> file.toString().startsWith("#") && file.getNameCount() == 1)
                || tree.isOurOutput();
    }

    private static boolean hasRunName(Tree tree) {
        return RUN_NAME.matcher(String.valueOf(tree.folder.getFileName())).matches();
    }

    /** Compares each folder with the first that has one of its paths. */
    private static boolean areRuns(List<Tree> trees, boolean someNamed) {
        Map<Path, Tree> holders = new HashMap<>();
        int alike = 0;
        for (Tree tree : trees) {
            Likeness likeness = tree.files.stream()
                    .filter(holders::containsKey)
                    .findFirst()
                    .map(holders::get)
                    .map(earlier -> compare(earlier, tree))
                    .orElse(Likeness.UNRELATED);
            if (likeness == Likeness.SAME_OBJECTS || (likeness == Likeness.SAME_FUNCTIONS && someNamed)) {
                return true;
            }
            alike += likeness == Likeness.SAME_FUNCTIONS ? 1 : 0;
            tree.files.forEach(file -> holders.putIfAbsent(file, tree));
        }
        // A build that compiles a library twice has other objects beside the two.
        if (alike > 0 && alike == trees.size() - 1) {
            throw unclear(trees.get(0), trees.get(1));
        }
        return false;
    }

    private static Likeness compare(Tree a, Tree b) {
        List<Path> common =
                a.files.stream().filter(Set.copyOf(b.files)::contains).toList();
        if (2 * common.size() < Math.min(a.files.size(), b.files.size())) {
            return Likeness.UNRELATED;
        }
        boolean sameFunctions = false;
        boolean sameStamps = true;
        for (Path file : common.subList(0, Math.min(common.size(), COMPARED))) {
            try {
                GcovFile inA = GcovFile.open(a.folder.resolve(file), GcovFile.Kind.COUNTS);
                GcovFile inB = GcovFile.open(b.folder.resolve(file), GcovFile.Kind.COUNTS);
                // With -frandom-seed every object has the stamp -1.
                sameStamps &= inA.stamp() == inB.stamp() && inA.stamp() != -1 && !Gcda.isOurStamp(inA.stamp());
                sameFunctions |= !Collections.disjoint(functions(inA), functions(inB));
            } catch (ProfileException e) {
                // Reading its run will say what is wrong with the file.
                sameFunctions = true;
            }
        }
        return !sameFunctions ? Likeness.UNRELATED : sameStamps ? Likeness.SAME_OBJECTS : Likeness.SAME_FUNCTIONS;
    }

    private static Set<Integer> functions(GcovFile file) {
        return Gcda.read(file, new Gcda.Budget()).functions().stream()
                .map(Gcda.Function::ident)
                .collect(Collectors.toSet());
    }

    private static ProfileException unclear(Tree a, Tree b) {
        return new ProfileException(
                a.folder + " and " + b.folder
                        + " have counts of the same functions, and may be two runs or parts of one",
                "Put each run in a folder of its own that is named for its date or starts with run-, such as"
                        + " 2026-03-02 or 2026-03-02/run-1.");
    }
}
