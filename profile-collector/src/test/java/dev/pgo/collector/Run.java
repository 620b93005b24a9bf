package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** What a JVM left. The profile is null if it wrote none. */
record Run(int status, String out, String err, Profile profile) {
    Run(int status, String out, String err, Path file) {
        this(status, out, err, Files.exists(file) ? new ProfileReader().read(file) : null);
    }

    Run succeeded() {
        assertThat(status).as("exit status; output:%n%s%s", out, err).isZero();
        return this;
    }

    Conditions conditions() {
        return Conditions.of(profile.header());
    }

    Run phase(String name) {
        return new Run(status, out, err, profile.phase(name).orElseThrow());
    }

    /** Returns the records of the methods that a glob names. */
    List<Counts> all(String method) {
        return profile.methods().stream()
                .filter(record -> MethodName.of(record.name()).matches(method))
                .map(MethodProfile::counts)
                .toList();
    }

    Counts counts(String method) {
        assertThat(all(method)).as("records of %s; stderr: %s", method, err).hasSize(1);
        return all(method).get(0);
    }

    long entries(String method) {
        return counts(method).entries();
    }

    List<Long> blocks(String method) {
        Counts counts = counts(method);
        return IntStream.range(0, counts.shape().counterCount())
                .mapToObj(counts::block)
                .toList();
    }

    /** Returns the counts of a method's values, over all its sites of a kind. */
    Map<String, Long> values(String method, SiteKind kind) {
        return sum(method, kind, Histogram.Value::count);
    }

    Map<String, Long> bytes(String method, SiteKind kind) {
        return sum(method, kind, Histogram.Value::bytes);
    }

    private Map<String, Long> sum(String method, SiteKind kind, ToLongFunction<Histogram.Value> figure) {
        Counts counts = counts(method);
        Map<String, Long> sums = new TreeMap<>();
        for (int i = 0; i < counts.sites().size(); i++) {
            if (counts.shape().sites().get(i).kind() == kind) {
                counts.site(i)
                        .values()
                        .forEach(value -> sums.merge(value.name(), figure.applyAsLong(value), Long::sum));
            }
        }
        return sums;
    }
}
