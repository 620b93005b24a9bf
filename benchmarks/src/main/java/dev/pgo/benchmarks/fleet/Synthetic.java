package dev.pgo.benchmarks.fleet;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Runs of an imaginary C++ program, in a form that both tools read. A function has 1 to 14 counters. A third of the
 * functions never run; the heat of the rest is spread evenly over seven orders of magnitude, and varies by a fifth from
 * run to run.
 */
final class Synthetic {
    private static final List<String> WORDS = List.of(
            ("Buffer Cache Channel Column Cursor Decoder Entry Filter Frame Graph Handler Index Layout Matcher Node"
                            + " Parser Queue Reader Record Segment Session Stream Table Token Visitor Writer")
                    .split(" "));
    private static final List<String> VERBS = List.of(
            "add build check clear find flush get insert load merge read reset scan set visit write".split(" "));
    private static final List<String> PARAMETERS =
            List.of("v", "i", "m", "PKc", "RKS0_", "PKcm", "RKNSt3__16vectorIiEE");
    private static final int METHODS_PER_CLASS = 12;

    private final List<MethodShape> shapes = new ArrayList<>();

    Synthetic(int methods) {
        SplittableRandom random = new SplittableRandom(1);
        String owner = "";
        for (int i = 0; i < methods; i++) {
            if (i % METHODS_PER_CLASS == 0) {
                owner = "_ZN4acme" + mangled(pick(WORDS, random))
                        + mangled(pick(WORDS, random) + pick(WORDS, random) + i / METHODS_PER_CLASS);
            }
            String name = owner + mangled(pick(VERBS, random) + pick(WORDS, random) + i % METHODS_PER_CLASS) + "E"
                    + pick(PARAMETERS, random);
            // LLVM keeps the top four bits of a hash for flags.
            shapes.add(MethodShape.ofCounters(name, random.nextLong() >>> 4, random.nextInt(1, 15), List.of()));
        }
        shapes.sort(null);
    }

    Profile run(int number) {
        SplittableRandom program = new SplittableRandom(2);
        SplittableRandom noise = new SplittableRandom(1000L + number);
        List<MethodProfile> methods = new ArrayList<>();
        for (MethodShape shape : shapes) {
            double heat = program.nextInt(3) == 0 ? 0 : Math.pow(10, program.nextDouble(7));
            long[] counts = new long[shape.valueCount()];
            for (int i = 0; i < counts.length; i++) {
                double odds = program.nextInt(4) == 0 ? 0 : program.nextDouble();
                counts[i] = Math.round(heat * odds * noise.nextDouble(0.8, 1.2));
            }
            methods.add(new MethodProfile(Counts.of(shape, counts, List.of())));
        }
        return Profile.of(Header.builder(Toolchain.LLVM).dialect("ir").build(), methods, List.of());
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }

    private static String mangled(String name) {
        return name.length() + name;
    }
}
