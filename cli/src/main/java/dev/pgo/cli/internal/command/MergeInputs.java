package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.merge.MergeInput;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Turns the inputs and weights that {@code pgo merge} was given into the library's. */
final class MergeInputs {
    private static final String DEFAULT_FOLDER = "profiles";

    /** The value of one {@code --weight}. */
    record Weighted(double weight, String input) {}

    /** Reads {@code W,FILE}. */
    static final class WeightConverter implements ITypeConverter<Weighted> {
        @Override
        public Weighted convert(String text) {
            String[] parts = text.split(",", 2);
            try {
                if (parts.length == 2 && !parts[1].isEmpty()) {
                    return new Weighted(new BigDecimal(parts[0].strip()).doubleValue(), parts[1]);
                }
            } catch (NumberFormatException e) {
                throw malformed(text);
            }
            throw malformed(text);
        }

        private static TypeConversionException malformed(String text) {
            return new TypeConversionException("'" + text + "' is not a weight, a comma and a file, as in 0.5,a.prof");
        }
    }

    private MergeInputs() {}

    /** Folders yield neither the output nor a file to which a narrower input gives a weight. The published profile is never an input. */
    static List<MergeInput> resolve(
            List<String> plain, List<Weighted> weighted, Path output, @Nullable Path published) {
        ProfileInputs resolver = new ProfileInputs()
                .excluding(output)
                .excluding(published == null ? output : published)
                .withNotices(Messages::say);
        List<MergeInput> inputs = new ArrayList<>();
        Map<Path, Integer> withWeight = new HashMap<>();
        List<Weighted> narrowestFirst = new ArrayList<>(weighted);
        narrowestFirst.sort(
                Comparator.comparingInt(each -> -identity(each.input()).getNameCount()));
        for (Weighted each : narrowestFirst) {
            int depth = identity(each.input()).getNameCount();
            for (ProfileSource source : resolver.resolve(each.input())) {
                if (withWeight.computeIfAbsent(identity(source.name()), file -> depth) == depth) {
                    inputs.add(weigh(source, each));
                }
            }
        }
        for (String input : plain.isEmpty() && weighted.isEmpty() ? defaultInputs() : plain) {
            for (ProfileSource source : resolver.resolve(input)) {
                Path file = identity(source.name());
                boolean named = file.equals(identity(input));
                if (named || !withWeight.containsKey(file)) {
                    inputs.add(new MergeInput(source));
                }
                if (named && file.equals(identity(output.toString())) && !isPublished(source, published)) {
                    Messages.warn(input + " is both an input and the output: the result adds to what it held.");
                }
            }
        }
        if (inputs.removeIf(input -> isPublished(input.source(), published))) {
            Messages.say(published + " is the published profile, so it is not an input.");
        }
        InputOptions.requirePhasesKept(inputs.stream().map(MergeInput::source).toList(), output);
        return inputs;
    }

    private static boolean isPublished(ProfileSource source, @Nullable Path published) {
        return published != null && InputOptions.isFileOf(source, published);
    }

    private static MergeInput weigh(ProfileSource source, Weighted given) {
        if (given.input().matches("[0-9]+,.*") && !Files.exists(Path.of(given.input()))) {
            throw new ProfileException(
                    "--weight: there is no file '" + given.input() + "'",
                    "Write a fraction with a point, as in 0.5,a.prof.");
        }
        try {
            return new MergeInput(source, given.weight());
        } catch (IllegalArgumentException e) {
            throw new ProfileException(
                    given.input() + ": " + e.getMessage(), "To give an input no weight, leave it out.", e);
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
}
