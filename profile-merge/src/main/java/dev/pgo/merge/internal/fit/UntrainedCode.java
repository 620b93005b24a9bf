package dev.pgo.merge.internal.fit;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.stats.HotCutoff;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.MethodShape.Branch;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.fit.FitAccount;
import dev.pgo.merge.fit.FitAccount.Untrained;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the code that is hot in the target and cold in the fitted sum. */
final class UntrainedCode {
    /** Something always lies at the edge of the hot set. To be cold, code must also have under this part of its share. */
    static final double COLD = 0.1;

    /** A thin profile's hot set takes in counters with a sample or two, which say nothing. */
    private static final int LEAST_SAMPLES = 5;

    private final Target target;
    private final double sample;
    private final double hotInTarget;
    private final double hotInResult;
    private final double resultPerTarget;
    private final IntFunction<String> scenarioThatRuns;

    private UntrainedCode(Target target, Profile result, IntFunction<String> scenarioThatRuns) {
        this.target = target;
        this.scenarioThatRuns = scenarioThatRuns;
        long samples = target.profile.header().samples();
        sample = samples == 0 ? 0 : target.total / (double) samples;
        hotInTarget = Math.max(leastHot(target.profile), LEAST_SAMPLES * sample);
        hotInResult = leastHot(result);
        resultPerTarget = result.total() / target.total;
    }

    /** Returns the methods that have such code, the largest share first. */
    static List<Untrained> find(Target target, Profile result, IntFunction<String> scenarioThatRuns) {
        UntrainedCode finder = new UntrainedCode(target, result, scenarioThatRuns);
        Pairing pairing = Pairing.of(target.profile, result);
        List<Untrained> found = new ArrayList<>();
        for (int i = 0; i < target.profile.methods().size(); i++) {
            Counts wanted = target.profile.methods().get(i).counts();
            if (wanted.total() >= finder.hotInTarget) {
                Counts trained = pairing.inB(i) == Pairing.NONE
                        ? Counts.zero(wanted.shape())
                        : result.methods().get(pairing.inB(i)).counts();
                Untrained method = finder.examine(wanted, trained, target.firstCounter(i));
                if (method != null) {
                    found.add(method);
                }
            }
        }
        found.sort(Comparator.comparingDouble(method -> -method.share()));
        return found;
    }

    private @Nullable Untrained examine(Counts wanted, Counts trained, int firstCounter) {
        boolean whole = isCold(trained.total(), wanted.total());
        Alignment alignment = Alignment.of(wanted.shape(), trained.shape());
        double untrained = 0;
        int hottest = -1;
        for (int i = 0; i < wanted.shape().counterCount(); i++) {
            double count = target.counts[firstCounter + i];
            int partner = alignment.counter(i);
            // Of an edited method's counter without a partner we know nothing. A place without one had no samples.
            boolean cold = partner == Alignment.NONE
                    ? Places.in(wanted.shape())
                    : isCold(Unsigned.toDouble(trained.counter(partner)), count);
            if (count >= hotInTarget && (whole || cold)) {
                untrained += count;
                hottest = hottest < 0 || count > target.counts[hottest] ? firstCounter + i : hottest;
            }
        }
        untrained = whole ? wanted.total() : untrained;
        if (hottest < 0 || (Places.in(wanted.shape()) && untrained < Places.LEAST_MOVE * sample)) {
            return null;
        }
        // The code may have come with either side.
        boolean borrows = wanted.shape().code() == null
                && wanted.shape().compareTo(trained.shape()) == 0
                && wanted.shape().valueCount() == trained.shape().valueCount();
        Counts flow = (borrows ? Counts.of(trained.shape(), wanted.values(), trained.sites()) : wanted).flow();
        return new Untrained(
                wanted.shape().name(),
                untrained / target.total,
                whole,
                scenarioThatRuns.apply(hottest),
                flow.shape().source(),
                flow.shape().line(),
                whole ? List.of() : branches(flow, trained.flow()));
    }

    /** Returns the untrained ways out of branches that are trained themselves. All else that is cold lies behind those. */
    private List<FitAccount.Branch> branches(Counts wanted, Counts trained) {
        record Way(double count, FitAccount.Branch branch) {}
        MethodShape shape = wanted.shape();
        Alignment alignment = Alignment.of(shape, trained.shape());
        List<Way> ways = new ArrayList<>();
        for (Branch branch : shape.branches()) {
            double allWanted = 0;
            double allTrained = 0;
            for (int edge = branch.firstEdge(); edge < branch.endEdge(); edge++) {
                allWanted += Unsigned.toDouble(wanted.edge(edge));
                allTrained += alignment.edge(edge) == Alignment.NONE
                        ? 0
                        : Unsigned.toDouble(trained.edge(alignment.edge(edge)));
            }
            for (int edge = branch.firstEdge(); edge < branch.endEdge() && !isCold(allTrained, allWanted); edge++) {
                double count = Unsigned.toDouble(wanted.edge(edge));
                double own = alignment.edge(edge) == Alignment.NONE
                        ? count * resultPerTarget
                        : Unsigned.toDouble(trained.edge(alignment.edge(edge)));
                if (count >= hotInTarget && isCold(own, count)) {
                    int line = shape.blocks().get(branch.block()).lastLine();
                    int toLine =
                            shape.blocks().get(shape.edges().get(edge).to()).line();
                    ways.add(new Way(count, new FitAccount.Branch(line, toLine, count / allWanted, own / allTrained)));
                }
            }
        }
        return ways.stream()
                .sorted(Comparator.comparingDouble(way -> -way.count))
                .map(Way::branch)
                .toList();
    }

    private boolean isCold(double inResult, double inTarget) {
        return inResult < hotInResult && inResult < COLD * inTarget * resultPerTarget;
    }

    private static double leastHot(Profile profile) {
        HotCutoff.Source counters = (least, action) -> {
            for (MethodProfile method : profile.methods()) {
                for (int i = 0; i < method.shape().counterCount(); i++) {
                    action.accept(Unsigned.toDouble(method.counts().counter(i)));
                }
            }
        };
        return HotCutoff.of(counters, profile.total(), CompilerRules.HOT);
    }
}
