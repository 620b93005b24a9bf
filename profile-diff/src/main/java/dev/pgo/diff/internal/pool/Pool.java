package dev.pgo.diff.internal.pool;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds runs up, one at a time. Memory follows the number of distinct methods, not of runs. */
public final class Pool {
    private record Key(String name, long schema) {}

    private final PoolHeader header = new PoolHeader();
    private final Map<Key, MethodSum> methods = new HashMap<>();
    private final Set<Skipped> skipped = new HashSet<>();

    /** Returns the sum of one or more inputs. The sum of one is that profile itself. */
    public static Profile sum(List<ProfileSource> inputs) {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("there is no input");
        }
        if (inputs.size() == 1) {
            return inputs.get(0).read();
        }
        Pool pool = new Pool();
        for (ProfileSource input : inputs) {
            pool.add(input.name(), input.read());
        }
        return pool.toProfile();
    }

    /** Adds a run, or refuses it by name if it is of another toolchain than the first. */
    public void add(String name, Profile run) {
        int[] layers = header.add(name, run.header());
        skipped.addAll(run.skipped());
        for (MethodProfile method : run.methods()) {
            MethodShape shape = method.shape();
            MethodSum sum = methods.computeIfAbsent(new Key(shape.name(), shape.schema()), key -> new MethodSum(shape));
            for (int i = 0; i < layers.length; i++) {
                sum.add(name, layers[i], method.layers().get(i));
            }
        }
    }

    /** Returns the sum so far, which must be of at least one run. */
    public Profile toProfile() {
        Header pooled = header.toHeader();
        List<MethodProfile> sums = new ArrayList<>(methods.size());
        for (MethodSum sum : methods.values()) {
            MethodProfile method = sum.toMethod(header.layerCount());
            sums.add(pooled.phases().isEmpty() ? new MethodProfile(method.counts()) : method);
        }
        return Profile.of(pooled, sums, skipped);
    }
}
