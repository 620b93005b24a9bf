package dev.pgo.benchmarks.interop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Writes two runs of one made-up program as LLVM text, without pgo's help. Some functions are missing, edited or never
 * run on one side, and the sites see different values.
 */
final class PairGenerator {
    /** Marks a context-sensitive record, which {@code llvm-profdata overlap} leaves out. */
    private static final long CONTEXT_SENSITIVE = 1L << 60;

    private static final int VALUE_KINDS = 3;
    private static final int VALUES = 6;

    // What may befall a function in one run. Any other fate leaves it as it is.
    private static final int MISSING = 0;
    private static final int EDITED = 1;
    private static final int IDLE = 2;
    private static final int FATES = 20;

    private final long seed;

    PairGenerator(long seed) {
        this.seed = seed;
    }

    /** Returns side 0 or 1. */
    String text(int side) {
        Random program = new Random(seed);
        Random run = new Random(program.nextLong() + side);
        List<String> records = new ArrayList<>();
        for (int i = 0, functions = VALUES + program.nextInt(80); i < functions; i++) {
            long code = program.nextLong();
            // The first few are the call targets: llvm-profdata forgets the name of one that has no record.
            int fate = i < VALUES ? -1 : run.nextInt(FATES);
            // Only B is edited: llvm-profdata calls a function that is idle in B matched, whatever its hash.
            boolean edited = fate == EDITED && side == 1;
            if (fate != MISSING) {
                records.add(function(i, new Random(edited ? run.nextLong() : code), fate == IDLE ? 0 : 1, run));
            }
        }
        Collections.shuffle(records, run);
        return ":ir\n" + String.join("\n", records);
    }

    private static String function(int index, Random code, int ran, Random run) {
        List<Object> lines = new ArrayList<>(List.of(name(index)));
        lines.add(Long.toUnsignedString(code.nextLong() & ~CONTEXT_SENSITIVE));
        int counters = 1 + code.nextInt(12);
        lines.add(counters);
        for (int i = 0; i < counters; i++) {
            long count = ran * count(code.nextDouble(), run);
            lines.add(i > 0 && run.nextInt(8) == 0 ? 0 : count);
        }
        int kinds = code.nextInt(VALUE_KINDS + 1);
        if (kinds > 0) {
            lines.add(kinds);
        }
        for (int kind = 0; kind < kinds; kind++) {
            int sites = 1 + code.nextInt(3);
            lines.addAll(List.of(kind, sites));
            for (int site = 0; site < sites; site++) {
                List<String> values = values(kind, code, ran, run);
                lines.add(values.size());
                lines.addAll(values);
            }
        }
        return String.join("\n", lines.stream().map(Object::toString).toList()) + "\n";
    }

    private static List<String> values(int kind, Random code, int ran, Random run) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < VALUES; i++) {
            long count = ran * count(code.nextDouble(), run);
            if (count > 0 && run.nextInt(3) > 0) {
                values.add(List.of(name(i), Integer.toString(1 << i), "_ZTV4Type" + i)
                                .get(kind) + ":" + count);
            }
        }
        return values;
    }

    /** Counts reach 10^11, and vary from run to run by a factor of about 2. */
    private static long count(double heat, Random run) {
        return 1 + (long) (Math.pow(10, 11 * heat) * Math.exp(0.7 * run.nextGaussian()));
    }

    private static String name(int index) {
        return List.of("f", "lib/a.c;f", "b.c:f").get(index % 3) + index;
    }
}
