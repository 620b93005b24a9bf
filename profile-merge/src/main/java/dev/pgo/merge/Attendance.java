package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Program;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Which programs have a file on which of the recent days. Programs that share a day, directly or through others, are a group.
 * Nothing relates the sizes of two groups, so each keeps the share of its own days.
 */
final class Attendance {
    private static final int ROUNDS = 50;

    private final Map<LocalDate, Map<Program, Double>> totals = new TreeMap<>();
    private final Map<Program, Set<LocalDate>> days = new LinkedHashMap<>();
    private final Map<LocalDate, Set<LocalDate>> groups = new HashMap<>();
    private final Map<Program, Double> usual = new HashMap<>();

    Attendance(Map<LocalDate, List<Part>> parts, Function<Part, Program> programOf) {
        parts.forEach((day, own) -> {
            groups.put(day, new TreeSet<>(Set.of(day)));
            for (Part part : own) {
                Program program = programOf.apply(part);
                totals.computeIfAbsent(day, key -> new LinkedHashMap<>())
                        .merge(program, part.scaledTotal(), Double::sum);
                days.computeIfAbsent(program, key -> new TreeSet<>()).add(day);
            }
        });
        for (Set<LocalDate> linked : days.values()) {
            Set<LocalDate> group = new TreeSet<>();
            linked.forEach(day -> group.addAll(group(day)));
            group.forEach(day -> groups.put(day, group));
        }
        fit();
    }

    /** Returns the part of its group's usual counts that a day's programs have. */
    double partPresent(LocalDate day) {
        double present = 0;
        double all = 0;
        for (Map.Entry<Program, Set<LocalDate>> program : days.entrySet()) {
            double size = usual.getOrDefault(program.getKey(), 0.0);
            present += program.getValue().contains(day) ? size : 0;
            all += group(day).containsAll(program.getValue()) ? size : 0;
        }
        return present / all;
    }

    /**
     * Returns the factor that makes up for the days of its group on which a program has no file.
     *
     * @param share each day's part of the blend, which is 0 before the window
     */
    double makeUp(Program program, ToDoubleFunction<LocalDate> share) {
        Set<LocalDate> own = Objects.requireNonNull(days.get(program));
        double present = Weights.sum(own, share);
        return present > 0 ? Weights.sum(group(own.iterator().next()), share) / present : 1;
    }

    private Set<LocalDate> group(LocalDate day) {
        return Objects.requireNonNull(groups.get(day));
    }

    /** Takes each total as a program's usual size times the length of its day, and works out the two in turn. */
    private void fit() {
        Map<LocalDate, Double> length = new HashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            days.forEach((program, own) -> usual.put(
                    program,
                    Weights.sum(own, day -> totals.getOrDefault(day, Map.of()).getOrDefault(program, 0.0))
                            / Weights.sum(own, day -> length.getOrDefault(day, 1.0))));
            totals.forEach((day, own) -> length.put(
                    day,
                    Weights.sum(own.values(), Double::doubleValue)
                            / Weights.sum(own.keySet(), program -> usual.getOrDefault(program, 0.0))));
        }
    }
}
