package dev.pgo.format.internal.sum;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The CPU time that one count of a sampled profile stands for. Profilers sample at different rates, so profiles are
 * brought to one unit before they are added up.
 */
public final class SampleUnit {
    private static final String TABLE = "pprof period";
    private static final String KEY = "cpu/nanoseconds";

    /** A unit that is not a whole part of the others is divided by this, so that rounding is off by under 0.1%. */
    private static final int FINER = 1000;

    private final List<ProfileSource> sources;
    private long common;

    private SampleUnit(List<ProfileSource> sources) {
        this.sources = sources;
    }

    /** Returns the nanoseconds that one count stands for, if the profile says. */
    public static OptionalLong nanos(Header header) {
        String stored = header.facts().get(TABLE, KEY);
        return stored != null && stored.matches("[1-9]\\d{0,17}")
                ? OptionalLong.of(Long.parseLong(stored))
                : OptionalLong.empty();
    }

    /** Returns the facts with a unit. */
    public static Facts with(Facts facts, long nanos) {
        return facts.with(TABLE, Map.of(KEY, Long.toString(nanos)));
    }

    /** Returns the sources in their order, each giving its counts in one unit. Profiles that have no unit cost nothing. */
    public static List<ProfileSource> shared(List<ProfileSource> sources) {
        if (sources.size() < 2) {
            return sources;
        }
        SampleUnit unit = new SampleUnit(sources);
        List<ProfileSource> converted = new ArrayList<>();
        for (ProfileSource source : sources) {
            converted.add(source.map(unit::convert));
        }
        return converted;
    }

    private Profile convert(Profile profile) {
        long own = nanos(profile.header()).orElse(0);
        long unit = own == 0 ? 0 : common();
        if (own == unit) {
            return profile;
        }
        Header header = profile.header();
        return profile.scaled((double) own / unit)
                .withHeader(header.toBuilder().facts(with(header.facts(), unit)).build());
    }

    private synchronized long common() {
        if (common == 0) {
            long[] units = sources.stream().flatMapToLong(SampleUnit::unitOf).toArray();
            long least = Arrays.stream(units).min().orElse(1);
            common = Arrays.stream(units).allMatch(unit -> unit % least == 0) ? least : Math.max(1, least / FINER);
        }
        return common;
    }

    private static LongStream unitOf(ProfileSource source) {
        try {
            return nanos(source.header()).stream();
        } catch (ProfileException e) {
            // Reading that source will say what is wrong with it.
            return LongStream.empty();
        }
    }
}
