package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Short ways to make and inspect profiles. */
final class Profiles {
    private Profiles() {}

    static Header.Builder header() {
        return Header.builder(Toolchain.JVM);
    }

    static Header.Builder header(String time) {
        return header().time(Times.parse(time), Times.parse(time));
    }

    static MethodProfile method(String name, long... counts) {
        return new MethodProfile(
                Counts.of(MethodShape.ofCounters(name, 1, counts.length, List.of()), counts, List.of()));
    }

    static MethodProfile withSite(long count, Site site, Histogram histogram) {
        MethodShape shape = MethodShape.ofCounters("f", 1, 1, List.of(site));
        return new MethodProfile(Counts.of(shape, new long[] {count}, List.of(histogram)));
    }

    /** Takes names and counts by turns. */
    static Histogram histogram(Object... namesAndCounts) {
        List<Histogram.Value> values = new ArrayList<>();
        for (int i = 0; i < namesAndCounts.length; i += 2) {
            values.add(new Histogram.Value((String) namesAndCounts[i], ((Number) namesAndCounts[i + 1]).longValue()));
        }
        return new Histogram(values, 0);
    }

    static ProfileSource source(String name, Header.Builder header, MethodProfile... methods) {
        return ProfileSource.of(name, Profile.of(header.build(), List.of(methods), List.of()));
    }

    /** Returns a run of one method, {@code f}, named after its time. */
    static ProfileSource run(String time, long... counts) {
        return source(time, header(time), method("f", counts));
    }

    /** Returns a source whose header is sound and whose body is not. */
    static ProfileSource cut(String name, Header.Builder header) {
        record Cut(String name, Header header) implements ProfileSource {
            @Override
            public Profile read() {
                throw new ProfileException(name + ": cut short", "Copy it again.");
            }
        }
        return new Cut(name, header.build());
    }

    static MergeResult merge(MergeOptions options, ProfileSource... sources) {
        return Merge.run(Arrays.stream(sources).map(MergeInput::new).toList(), options);
    }

    static MergeResult blend(int days, ProfileSource... sources) {
        return merge(new MergeOptions().blendDays(days), sources);
    }

    /** Returns the one record of that name. */
    static Counts counts(Profile profile, String name) {
        List<MethodProfile> found = profile.methods().stream()
                .filter(method -> method.name().equals(name))
                .toList();
        if (found.size() != 1) {
            throw new AssertionError(name + " has the records " + found);
        }
        return found.get(0).counts();
    }

    static long[] values(MergeResult result) {
        return counts(result.profile(), "f").values();
    }

    static byte[] bytes(Profile profile) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ProfileWriter.write(profile, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    static Profile sum(List<ProfileSource> sources) {
        return merge(new MergeOptions(), sources.toArray(ProfileSource[]::new)).profile();
    }

    /** Returns each warning's kind and subjects, as in {@code REPEATED a (b)}. */
    static List<String> warnings(MergeResult result) {
        return result.warnings().stream()
                .flatMap(warning -> warning.subjects().stream()
                        .map(subject -> warning.kind() + " " + subject.name()
                                + (subject.detail().isEmpty() ? "" : " (" + subject.detail() + ")")))
                .toList();
    }
}
