package dev.pgo.diff.internal.noise;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a column to each counter of each record that ran in any run, so that a run becomes a row of numbers. The
 * records of one name are neighbours, and make up one method.
 */
public final class Columns {
    private final List<Counts> records = new ArrayList<>();
    private final Profile pooled;
    private final int[] firstColumnOfRecord;
    private final int[] firstRecordOfMethod;

    /** Lays out the records that ran in the sum of all runs. */
    public Columns(Profile pooled) {
        this.pooled = pooled;
        for (MethodProfile method : pooled.methods()) {
            if (ran(method.counts())) {
                records.add(method.counts());
            }
        }
        firstColumnOfRecord = new int[records.size() + 1];
        int[] firstRecords = new int[records.size() + 1];
        int methods = 0;
        for (int i = 0; i < records.size(); i++) {
            MethodShape shape = records.get(i).shape();
            firstColumnOfRecord[i + 1] = firstColumnOfRecord[i] + shape.counterCount();
            if (i == 0 || !shape.name().equals(records.get(i - 1).shape().name())) {
                firstRecords[methods++] = i;
            }
        }
        firstRecords[methods] = records.size();
        firstRecordOfMethod = Arrays.copyOf(firstRecords, methods + 1);
    }

    /** Returns the number of columns. */
    public int width() {
        return firstColumnOfRecord[records.size()];
    }

    public int methodCount() {
        return firstRecordOfMethod.length - 1;
    }

    /** Returns a method's first column, which is also where the method before it ends. */
    public int start(int method) {
        return firstColumnOfRecord[firstRecordOfMethod[method]];
    }

    /** Returns a method's first record, which is also where the method before it ends. */
    public int firstRecord(int method) {
        return firstRecordOfMethod[method];
    }

    /** Returns a method's name and place. */
    public MethodShape shape(int method) {
        return records.get(firstRecordOfMethod[method]).shape();
    }

    /** Returns a record's counts over all runs. */
    public Counts pooled(int record) {
        return records.get(record);
    }

    /** Returns a run's counts for each record: null where the record did not run. */
    public @Nullable Counts[] find(Profile run) {
        @Nullable Counts[] found = new Counts[records.size()];
        int at = 0;
        for (MethodProfile method : Places.widened(run, pooled).methods()) {
            if (!ran(method.counts())) {
                continue;
            }
            while (at < found.length && records.get(at).shape().compareTo(method.shape()) < 0) {
                at++;
            }
            if (at < found.length && records.get(at).shape().compareTo(method.shape()) == 0) {
                found[at++] = method.counts();
            }
        }
        return found;
    }

    /** Returns the row of what {@link #find} found. */
    public Row row(@Nullable Counts[] found) {
        double[] shares = new double[width()];
        double total = 0;
        for (int record = 0; record < found.length; record++) {
            Counts counts = found[record];
            int start = firstColumnOfRecord[record];
            for (int i = start; counts != null && i < firstColumnOfRecord[record + 1]; i++) {
                shares[i] = Unsigned.toDouble(counts.counter(i - start));
                total += shares[i];
            }
        }
        for (int i = 0; total > 0 && i < shares.length; i++) {
            shares[i] /= total;
        }
        return new Row(shares, total);
    }

    /** Returns the sum of a method's columns. */
    public double sum(double[] values, int method) {
        double sum = 0;
        for (int i = start(method), end = start(method + 1); i < end; i++) {
            sum += values[i];
        }
        return sum;
    }

    private static boolean ran(Counts counts) {
        if (counts.entries() != 0 || counts.total() > 0) {
            return true;
        }
        for (int i = 0; i < counts.shape().sites().size(); i++) {
            if (!counts.site(i).isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
