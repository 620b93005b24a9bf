package dev.pgo.format.internal.sum;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * A running sum of profiles.
 *
 * <p>Inputs of one build share their chunks' shapes and are added chunk by chunk. When chunks of many builds pile up,
 * they are spilled into one sum for each method, so that memory follows the methods and not the inputs.
 */
public final class ProfileSum {
    /** The phase that holds the inputs without phases, when others have them. */
    public static final String UNPHASED = "unphased";

    /** The slots in one run's sampled histogram. */
    private static final int SAMPLES_PER_RUN = 32;

    /** How many inputs' worth of distinct chunks are held before they are spilled. */
    private static final int HELD_INPUTS = 2;

    // Identity is what the reader promises, and hashing a chunk is slow.
    private final IdentityHashMap<List<MethodShape>, ChunkSum> chunks = new IdentityHashMap<>();

    private final Map<MethodShape, RecordSum> methods = new TreeMap<>(ProfileSum::compareKeys);
    private final Set<Skipped> skipped = new TreeSet<>();
    private final Set<String> conflicts = new TreeSet<>();
    private long held;
    private long largestInput;

    /** Starts a sum of no profiles. */
    public ProfileSum() {}

    /**
     * Returns the plain sum of one or more inputs, which has the counts of their merge. The sum of one is that profile.
     *
     * @throws dev.pgo.format.support.ProfileException if an input is bad, or they are of several toolchains
     */
    public static Profile of(List<ProfileSource> sources) {
        return of(sources, (source, profile) -> {}, profile -> profile);
    }

    /** Returns the sum of what a function makes of each input, and shows each input to the observer as it is read. */
    public static Profile of(
            List<ProfileSource> sources, BiConsumer<ProfileSource, Profile> observer, UnaryOperator<Profile> prepared) {
        if (sources.isEmpty()) {
            throw new IllegalArgumentException("there is no input");
        }
        HeaderSum header = new HeaderSum();
        ProfileSum sum = new ProfileSum();
        List<ProfileSource> inOneUnit = SampleUnit.shared(sources);
        try (var ahead = new ReadAhead<>(inOneUnit, 2, ProfileSource::read)) {
            for (ProfileSource source : inOneUnit) {
                Profile profile = ahead.next();
                observer.accept(source, profile);
                if (sources.size() == 1) {
                    return profile;
                }
                header.add(source.name(), profile.header(), 1);
                sum.addInput(prepared.apply(profile), 1, 1, 0);
            }
        }
        Profile result = sum.finish(header.toBuilder().build());
        List<String> notes = header.notesWithGaps();
        if (!sum.conflicts.isEmpty()) {
            notes.add("The profiles disagree on the counters of "
                    + sum.conflicts().get(0) + (sum.conflicts.size() > 1 ? " and others" : "")
                    + ". The records with fewer counters are left out.");
        }
        return result.withHeader(result.header().toBuilder().notes(notes).build());
    }

    /**
     * Adds an input, with one factor for its exact counts and one for its sampled histograms.
     *
     * @param time of records that differ in offsets and lines alone, the one with the greatest time gives them
     */
    public void addInput(Profile profile, double counts, double samples, long time) {
        if (profile.header().toolchain().has(Trait.WHOLE_MULTIPLES)) {
            addSum(profile, counts, time);
            return;
        }
        // A sample's own counter is capped and says nothing, so each run gets one vote. A merge of several runs has had
        // its votes counted, and keeping them is what makes sums associative.
        Header header = profile.header();
        double sampleSize = header.inputs().isEmpty() || header.runs() == 1
                ? SAMPLES_PER_RUN * (header.runs() == 0 ? 1 : header.runsWorth())
                : 0;
        add(profile, new Scale(Factor.of(counts), Factor.of(samples), sampleSize), time);
    }

    /** Adds an earlier sum, or the only input, all of it by one factor. */
    public void addSum(Profile profile, double factor, long time) {
        if (profile.header().toolchain().has(Trait.WHOLE_MULTIPLES) && factor != Math.rint(factor)) {
            addSum(profile.scaled(factor), 1, time);
        } else {
            add(profile, new Scale(Factor.of(factor), Factor.of(factor), 0), time);
        }
    }

    /** Ends the sum. The header must list every phase that was added. */
    public Profile finish(Header header) {
        List<String> phases = phaseNames(header);
        List<Chunk> result = new ArrayList<>();
        if (!methods.isEmpty()) {
            spillAll();
        }
        List<ChunkSum> sorted = new ArrayList<>(chunks.values());
        sorted.sort((a, b) -> a.shapes.get(0).compareTo(b.shapes.get(0)));
        // Only chunks whose names overlap need to go method by method. The rest keep their shapes' identity.
        for (int from = 0, to; from < sorted.size(); from = to) {
            to = endOfOverlap(sorted, from);
            if (to - from == 1) {
                result.add(sorted.get(from).rounded(phases));
            } else {
                sorted.subList(from, to).forEach(this::spill);
                result.addAll(drain(phases));
            }
        }
        result.addAll(drain(phases));
        return Profile.ofChunks(header, result, skipped);
    }

    /** Returns the methods that lost a record because its layout did not fit its schema's. */
    public List<String> conflicts() {
        return List.copyOf(conflicts);
    }

    /** Returns the names of a profile's layers. */
    public static List<String> phaseNames(Header header) {
        List<String> names = new ArrayList<>();
        for (Header.Phase phase : header.phases()) {
            names.add(phase.name());
        }
        return names.isEmpty() ? List.of(UNPHASED) : names;
    }

    private void add(Profile profile, Scale scale, long time) {
        List<String> phases = phaseNames(profile.header());
        long size = 0;
        for (Chunk chunk : profile.chunks()) {
            ChunkSum sum = sumOf(chunk.shapes());
            size += sum.size();
            for (int i = 0; i < phases.size(); i++) {
                sum.add(phases.get(i), chunk.layers().get(i), scale, time);
            }
        }
        skipped.addAll(profile.skipped());
        largestInput = Math.max(largestInput, size);
        if (held > HELD_INPUTS * largestInput) {
            spillAll();
        }
    }

    private ChunkSum sumOf(List<MethodShape> shapes) {
        ChunkSum sum = chunks.get(shapes);
        if (sum == null) {
            sum = new ChunkSum(shapes);
            chunks.put(shapes, sum);
            held += sum.size();
        }
        return sum;
    }

    private void spillAll() {
        chunks.values().forEach(this::spill);
        chunks.clear();
        held = 0;
    }

    private void spill(ChunkSum chunk) {
        int valueAt = 0;
        int siteAt = 0;
        for (MethodShape shape : chunk.shapes) {
            methods.computeIfAbsent(shape, key -> Places.in(key) ? new PlaceSum(key) : new MethodSum(key, chunk.last))
                    .add(shape, chunk, valueAt, siteAt);
            valueAt += shape.valueCount();
            siteAt += shape.sites().size();
        }
    }

    /** Takes out what has been spilled. */
    private List<Chunk> drain(List<String> phases) {
        List<MethodProfile> records = new ArrayList<>(methods.size());
        for (var each = methods.values().iterator(); each.hasNext(); each.remove()) {
            MethodProfile method = each.next().rounded(phases);
            // Two layouts under one schema, as after a hash collision, can be neither added nor both stored.
            if (!records.isEmpty() && records.get(records.size() - 1).compareTo(method) == 0) {
                conflicts.add(records.remove(records.size() - 1).name());
            }
            records.add(method);
        }
        return Chunk.split(records);
    }

    private static int compareKeys(MethodShape a, MethodShape b) {
        int order = compareRecords(a, b);
        return order != 0 || Places.in(a) ? order : ShapeOrder.LAYOUT.compare(a, b);
    }

    /** Records of places become one whatever their schemas. */
    private static int compareRecords(MethodShape a, MethodShape b) {
        int order = a.name().compareTo(b.name());
        order = order != 0 ? order : Boolean.compare(Places.in(a), Places.in(b));
        return order != 0 || Places.in(a) ? order : a.compareTo(b);
    }

    /** Returns the index of the first chunk that starts after all those from the given one up to it have ended. */
    private static int endOfOverlap(List<ChunkSum> sorted, int from) {
        MethodShape reach = sorted.get(from).shapes.get(0);
        int to = from;
        while (to < sorted.size() && compareRecords(sorted.get(to).shapes.get(0), reach) <= 0) {
            List<MethodShape> shapes = sorted.get(to++).shapes;
            MethodShape last = shapes.get(shapes.size() - 1);
            reach = last.compareTo(reach) > 0 ? last : reach;
        }
        return to;
    }
}
