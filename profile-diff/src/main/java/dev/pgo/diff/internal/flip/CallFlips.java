package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.flip.Findings.Place;
import dev.pgo.diff.internal.flip.Findings.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.match.Status;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.Collections;
import java.util.List;

/** Finds the calls that a compiler would guard differently. */
final class CallFlips {
    /** The slots of .NET's reservoir. However a merge scaled a sample, it holds no more evidence than this a run. */
    private static final int SAMPLE_SIZE = 32;

    private final Join join;
    private final Findings findings;

    CallFlips(Join join, Findings findings) {
        this.join = join;
        this.findings = findings;
    }

    void examine(int row) {
        MethodTable a = join.a();
        MethodTable b = join.b();
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        MethodShape method = b.shape(methodB);
        List<Site> sitesA = a.shape(methodA).sites();
        // A sample does not say how often its call ran. The method's largest counter stands in for that.
        double sampledA = sitesA.isEmpty() ? 0 : a.share(a.largestCounter(methodA));
        double sampledB = sitesA.isEmpty() ? 0 : b.share(b.largestCounter(methodB));
        for (int i = 0; i < sitesA.size(); i++) {
            Histogram seenA = a.site(methodA, i);
            int j = seenA.values().isEmpty() ? Alignment.NONE : partner(row, sitesA.get(i), i);
            if (j < 0 || b.site(methodB, j).values().isEmpty()) {
                continue;
            }
            Site site = method.sites().get(j);
            Histogram seenB = b.site(methodB, j);
            Verdict verdict = Guards.of(b.header().toolchain(), site)
                    .compare(targets(a, site, join.pairing().inB(seenA)), targets(b, site, seenB));
            if (verdict != null) {
                double shareA = site.sampled() ? sampledA : a.share(Unsigned.toDouble(seenA.total()));
                double shareB = site.sampled() ? sampledB : b.share(Unsigned.toDouble(seenB.total()));
                findings.add(new Place(method, site.offset(), site.line(), shareA, shareB), verdict);
            }
        }
    }

    private int partner(int row, Site site, int index) {
        if (site.kind() != SiteKind.RECEIVER && site.kind() != SiteKind.CALL_TARGET) {
            return Alignment.NONE;
        }
        return join.status(row) == Status.MATCHED
                ? Collections.binarySearch(join.b().shape(join.inB(row)).sites(), site)
                : join.alignment(row).site(index);
    }

    private static Targets targets(MethodTable table, Site site, Histogram seen) {
        return new Targets(
                seen,
                site.sampled()
                        ? SAMPLE_SIZE * (double) Math.max(1, table.header().runs())
                        : Double.POSITIVE_INFINITY);
    }
}
