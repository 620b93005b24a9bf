package dev.pgo.diff.summary;

import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.internal.select.Operations;
import dev.pgo.diff.internal.select.Selection;
import dev.pgo.diff.internal.summary.Shares;
import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a {@link ProfileSummary}. Instances are immutable. */
public final class Summarizer {
    private final @Nullable String selection;
    private final @Nullable String operation;

    /** Makes a summarizer that lists every method and gives no figures per operation. */
    public Summarizer() {
        this(null, null);
    }

    private Summarizer(@Nullable String selection, @Nullable String operation) {
        this.selection = selection;
        this.operation = operation;
    }

    /** Returns a summarizer that lists only the methods that match a pattern such as {@code Cart.to*}, which may be none. */
    public Summarizer selecting(String methods) {
        return new Summarizer(methods, operation);
    }

    /** Returns a summarizer that counts each entry of the one matching method as an operation. */
    public Summarizer per(String method) {
        return new Summarizer(selection, method);
    }

    /**
     * Summarises the sum of one or more profiles.
     *
     * @throws ProfileException if an input is bad, the inputs are of several toolchains, or the operation's pattern does
     *     not match exactly one method that was entered
     */
    public ProfileSummary summarize(List<ProfileSource> inputs) {
        Profile profile = ArmOrder.sum(inputs);
        if (operation != null && profile.header().memory() && inputs.size() > 1) {
            Operations.requireMemory(inputs);
        }
        List<String> names = inputs.stream().map(ProfileSource::name).toList();
        String subject = names.size() == 1 ? names.get(0) : names.get(0) + " and " + (names.size() - 1) + " more";
        double total = profile.total();
        List<MethodSummary> ranked = rank(profile, total);
        String selected = selection;
        if (selected != null || operation != null) {
            MethodName.prepare(ranked.stream().map(MethodSummary::name).toList());
        }
        return new ProfileSummary(
                names,
                profile.header(),
                total,
                ranked.size(),
                (int) ranked.stream().filter(method -> method.total() > 0).count(),
                ranked.stream()
                        .filter(method ->
                                selected == null || MethodName.of(method.name()).matches(selected))
                        .toList(),
                phases(profile, total),
                selected == null ? profile.skipped() : Selection.skipped(profile, selected),
                profile.header().memory() ? MemoryTally.of(profile) : null,
                operation == null ? null : operation(subject, profile, operation),
                new Calls(profile));
    }

    private static ProfileSummary.Operation operation(String subject, Profile profile, String pattern) {
        String method = Operations.find(subject, profile, pattern);
        return new ProfileSummary.Operation(method, Operations.entries(profile, method));
    }

    private static List<MethodSummary> rank(Profile profile, double total) {
        record Heat(Counts counts, double total) {}
        List<Heat> hottestFirst = profile.methods().stream()
                .map(method -> new Heat(method.counts(), method.counts().total()))
                .sorted(Comparator.comparingDouble(Heat::total).reversed())
                .toList();
        List<MethodSummary> ranked = new ArrayList<>(hottestFirst.size());
        double sum = 0;
        for (Heat heat : hottestFirst) {
            sum += heat.total();
            ranked.add(new MethodSummary(
                    heat.counts(),
                    ranked.size() + 1,
                    heat.total(),
                    Shares.of(heat.total(), total),
                    Shares.of(sum, total)));
        }
        return ranked;
    }

    private static List<ProfileSummary.Phase> phases(Profile profile, double total) {
        List<ProfileSummary.Phase> phases = new ArrayList<>();
        for (Header.Phase phase : profile.header().phases()) {
            double sum = 0;
            for (MethodProfile method : profile.methods()) {
                sum += method.layers().get(phases.size()).total();
            }
            phases.add(new ProfileSummary.Phase(phase.name(), phase.began(), sum, Shares.of(sum, total)));
        }
        return phases;
    }
}
