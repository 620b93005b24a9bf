package dev.pgo.diff.runs;

import dev.pgo.diff.internal.noise.Row;
import dev.pgo.diff.runs.Stability.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.DoubleStream;

/** The overlap of every pair of some runs. */
final class Overlaps {
    private final List<Integer> runs;
    private final double[][] overlaps;

    /** Takes the rows by their runs' indices. */
    Overlaps(SortedMap<Integer, Row> rowsByRun) {
        runs = List.copyOf(rowsByRun.keySet());
        List<Row> rows = new ArrayList<>(rowsByRun.values());
        overlaps = new double[rows.size()][rows.size()];
        for (int i = 0; i < rows.size(); i++) {
            for (int j = 0; j <= i; j++) {
                overlaps[i][j] = 1 - rows.get(i).distance(rows.get(j));
                overlaps[j][i] = overlaps[i][j];
            }
        }
    }

    /** Returns the overlap of each pair whose runs are both among the given ones. */
    DoubleStream among(Collection<Integer> chosen) {
        int[] at = chosen.stream().mapToInt(runs::indexOf).toArray();
        DoubleStream.Builder pairs = DoubleStream.builder();
        for (int i = 0; i < at.length; i++) {
            for (int j = 0; j < i; j++) {
                pairs.add(overlaps[at[i]][at[j]]);
            }
        }
        return pairs.build();
    }

    Matrix toMatrix() {
        return new Matrix(
                runs,
                Arrays.stream(overlaps)
                        .map(row -> Arrays.stream(row).boxed().toList())
                        .toList());
    }
}
