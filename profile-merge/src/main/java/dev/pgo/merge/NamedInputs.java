package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.internal.ProfileFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files and folders that a job was given, with their weights. */
final class NamedInputs {
    private static final String DEFAULT_FOLDER = "profiles";

    private record Weighted(String name, double weight) {}

    private final List<String> plain = new ArrayList<>();
    private final List<Weighted> weighted = new ArrayList<>();

    void add(String name) {
        plain.add(name);
    }

    void add(String name, double weight) {
        weighted.add(new Weighted(name, weight));
    }

    /**
     * Returns each profile with its weight. A folder yields neither the output nor a file to which a narrower path gives
     * a weight. The published profile is never an input, even if it is named.
     */
    List<MergeInput> resolve(ProfileInputs all, Path output, @Nullable Path published) {
        ProfileInputs resolver = all.excluding(output).excluding(published == null ? output : published);
        List<MergeInput> inputs = new ArrayList<>();
        Map<Path, Integer> depthOfWeight = new HashMap<>();
        List<Weighted> narrowestFirst = new ArrayList<>(weighted);
        narrowestFirst.sort(Comparator.comparingInt(each -> -identity(each.name).getNameCount()));
        List<String> unweighted = plain.isEmpty() && weighted.isEmpty() ? defaultInputs() : plain;
        Iterator<List<ProfileSource>> sources = resolver.resolveEach(
                        Stream.concat(narrowestFirst.stream().map(Weighted::name), unweighted.stream())
                                .toList())
                .iterator();
        for (Weighted each : narrowestFirst) {
            int depth = identity(each.name).getNameCount();
            for (ProfileSource source : sources.next()) {
                if (depthOfWeight.computeIfAbsent(identity(source), file -> depth) == depth) {
                    inputs.add(weigh(source, each));
                }
            }
        }
        for (String name : unweighted) {
            for (ProfileSource source : sources.next()) {
                if (source.name().equals(name) || !depthOfWeight.containsKey(identity(source))) {
                    inputs.add(new MergeInput(source, 1, name));
                }
            }
        }
        inputs.removeIf(input -> published != null && ProfileFiles.isFileOf(input.source(), published));
        return inputs;
    }

    private static MergeInput weigh(ProfileSource source, Weighted given) {
        if (given.name.matches("[0-9]+,.*") && !Files.exists(Path.of(given.name))) {
            throw new ProfileException(
                    "--weight: there is no file '" + given.name + "'",
                    "Write a fraction with a point, as in 0.5,a.prof.");
        }
        try {
            return new MergeInput(source, given.weight);
        } catch (IllegalArgumentException e) {
            throw new ProfileException(
                    given.name + ": " + e.getMessage(), "To give an input no weight, leave it out.", e);
        }
    }

    private static List<String> defaultInputs() {
        if (!Files.isDirectory(Path.of(DEFAULT_FOLDER))) {
            throw new ProfileException(
                    "no input was given, and there is no " + DEFAULT_FOLDER + "/ folder here",
                    "Name the profiles to merge, or make some with: pgo collect -- COMMAND");
        }
        return List.of(DEFAULT_FOLDER);
    }

    private static Path identity(String name) {
        return Path.of(name).toAbsolutePath().normalize();
    }

    /** A name cannot spell every file, so the file itself is asked for. The name only adds the phase. */
    private static Path identity(ProfileSource source) {
        Path file = source.file().orElseThrow();
        return file.toAbsolutePath().normalize().resolve(new File(source.name()).getName());
    }
}
