package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A simulated C project of executables and shared libraries, whose code and workload a test can change. */
final class Project {
    /** A function, with the counts that it has on a usual day. */
    static final class Function {
        final String name;
        long hash;
        double[] counts;

        /** If above 0, it runs only on the days that this divides. */
        int everyDays;

        Function(String name, long hash, double[] counts) {
            this.name = name;
            this.hash = hash;
            this.counts = counts;
        }

        String id() {
            return name + "#" + hash;
        }
    }

    /** A training run writes one file, of one image or of an executable and its library. */
    final List<List<List<Function>>> programs = new ArrayList<>();

    final List<List<Function>> images = new ArrayList<>();

    private final Random random;
    private final String prefix;
    private int serial;

    Project(Random random, String prefix, int executables) {
        this.random = random;
        this.prefix = prefix;
        List<Function> library = image("lib");
        boolean fileOfItsOwn = random.nextBoolean();
        if (fileOfItsOwn) {
            programs.add(List.of(library));
        }
        for (int i = 0; i < executables; i++) {
            List<Function> executable = image("app" + i);
            executable.add(function("main"));
            // Two executables may each define a function of one name.
            executable.add(function("usage"));
            programs.add(fileOfItsOwn || random.nextInt(3) == 0 ? List.of(executable) : List.of(executable, library));
        }
    }

    private List<Function> image(String folder) {
        List<Function> image = new ArrayList<>(List.of(function(prefix + folder + "/util.c;init")));
        for (int i = 5 + random.nextInt(10); i > 0; i--) {
            image.add(function(prefix + "f" + serial++));
        }
        Function unused = function(prefix + "f" + serial++);
        Arrays.fill(unused.counts, 0);
        image.add(unused);
        images.add(image);
        return image;
    }

    private Function function(String name) {
        double heat = 1e5 * Math.exp(random.nextGaussian());
        double[] counts = new double[1 + random.nextInt(4)];
        Arrays.setAll(counts, i -> Math.rint(heat * (0.05 + random.nextDouble())));
        return new Function(name, random.nextLong() >>> 8, counts);
    }

    /** Edits, adds or deletes one function. */
    void edit() {
        List<Function> image = images.get(random.nextInt(images.size()));
        Function function = image.get(random.nextInt(image.size()));
        switch (random.nextInt(4)) {
            case 0 -> image.add(function(prefix + "f" + serial++));
            case 1 -> image.removeIf(other -> other.equals(function) && image.size() > 8 && other.name.contains("f"));
            default -> {
                function.hash = random.nextLong() >>> 8;
                function.counts = Arrays.copyOf(function.counts, function.counts.length + 1);
            }
        }
    }

    /** Moves each function's usual counts by a relative amount. */
    void drift(double amount) {
        images.forEach(image -> image.forEach(function -> {
            double factor = Math.exp(amount * random.nextGaussian());
            Arrays.setAll(function.counts, i -> function.counts[i] * factor);
        }));
    }

    /** Returns the file of one program on one day. Each function's counts are multiplied by a factor. */
    ProfileSource run(int day, int program, ToDoubleFunction<Function> factor) {
        List<MethodProfile> methods = new ArrayList<>();
        for (Function function : functions(program)) {
            double times = function.everyDays > 0 && day % function.everyDays != 0 ? 0 : factor.applyAsDouble(function);
            long[] counts = Arrays.stream(function.counts)
                    .mapToLong(count -> Math.round(count * times))
                    .toArray();
            MethodShape shape = MethodShape.ofCounters(function.name, function.hash, counts.length, List.of());
            methods.add(new MethodProfile(Counts.of(shape, counts, List.of())));
        }
        Instant time = Instant.EPOCH.plus(Duration.ofDays(day));
        return Profiles.source(
                "%03d/%s%d".formatted(day, prefix, program),
                Header.builder(Toolchain.LLVM).time(time, time),
                methods.toArray(MethodProfile[]::new));
    }

    /** Returns the files of all programs on one day. */
    List<ProfileSource> day(int day, ToDoubleFunction<Function> factor) {
        return IntStream.range(0, programs.size())
                .mapToObj(program -> run(day, program, factor))
                .toList();
    }

    List<Function> functions(int program) {
        return programs.get(program).stream().flatMap(List::stream).toList();
    }

    /** Returns each record's total by its name and hash. */
    static Map<String, Double> totals(Profile profile) {
        Map<String, Double> totals = new TreeMap<>();
        profile.methods()
                .forEach(method -> totals.put(
                        method.name() + "#" + method.shape().schema(),
                        method.counts().total()));
        return totals;
    }

    /** Runs the nightly job. */
    static MergeResult night(List<ProfileSource> files, Profile published) {
        MergeOptions options = new MergeOptions().blendDays(3).threads(1);
        options.holding = true;
        if (published != null) {
            options.hold(ProfileSource.of("published", published));
        }
        return Profiles.merge(options, files.toArray(ProfileSource[]::new));
    }
}
