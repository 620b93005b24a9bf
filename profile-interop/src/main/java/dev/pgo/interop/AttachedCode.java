package dev.pgo.interop;

import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileInputs.Fit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives profiles the code of some builds as they are read, and keeps track of how well each build fits. Safe for several
 * threads.
 */
final class AttachedCode {
    private final List<BuildCode> builds;
    private final Map<Integer, Fit> best = new HashMap<>();
    private boolean sawLines;

    /** Takes the builds. Where two have a record's name and schema, the first gives the code. */
    AttachedCode(List<BuildCode> builds) {
        this.builds = List.copyOf(builds);
    }

    /** Returns a profile with the builds' code. */
    Profile attachTo(String name, Profile profile) {
        Profile result = profile;
        for (int i = 0; i < builds.size(); i++) {
            result = builds.get(i).attachTo(name, result);
            weigh(i, name, result);
        }
        noteLines(result);
        return result;
    }

    synchronized List<Fit> check() {
        List<Fit> partial = new ArrayList<>();
        best.forEach((index, fit) -> {
            if (fit.fitting() <= fit.misfits()) {
                throw new ProfileException(
                        fit.build() + ": it is not the build that " + fit.profile() + " came from: "
                                + (fit.misfits() == 0
                                        ? "they have no method in common"
                                        : fit.misfits() + " of the " + (fit.misfits() + fit.fitting())
                                                + " methods that both name have other code"),
                        "Use the sources, flags and folder of the build that was trained. "
                                + builds.get(index).howToMake());
            }
            if (!fit.isWhole()) {
                partial.add(fit);
            }
        });
        return partial;
    }

    /** Returns whether any profile so far has source lines, of its own or from a build. */
    synchronized boolean sawLines() {
        return sawLines;
    }

    private synchronized void noteLines(Profile profile) {
        sawLines = sawLines
                || profile.chunks().stream()
                        .flatMap(chunk -> chunk.shapes().stream())
                        .anyMatch(shape -> shape.line() > 0 && !shape.source().isEmpty());
    }

    private synchronized void weigh(int index, String name, Profile profile) {
        Fit before = best.get(index);
        if (before != null && before.isWhole()) {
            return;
        }
        BuildCode source = builds.get(index);
        BuildCode code = source.fittedTo(profile);
        Set<String> built = code.shapes().stream().map(MethodShape::name).collect(Collectors.toSet());
        Set<String> fitting = new HashSet<>();
        Map<String, Double> misfits = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            if (code.find(method.shape()) != null) {
                fitting.add(method.name());
            } else if (built.contains(method.name())) {
                misfits.merge(method.name(), method.counts().total(), Double::sum);
            }
        }
        misfits.keySet().removeAll(fitting);
        double counts =
                misfits.values().stream().mapToDouble(Double::doubleValue).sum();
        Fit fit = new Fit(source.name(), name, fitting.size(), misfits.size(), counts / Math.max(1, profile.total()));
        if (before == null || fit.isWhole() || fit.fitting() - fit.misfits() > before.fitting() - before.misfits()) {
            best.put(index, fit);
        }
    }
}
