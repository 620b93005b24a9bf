package dev.pgo.merge.internal.hold;

import dev.pgo.format.model.Profile;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The profiles whose spread is the noise. Each is read once, and only the last is kept.
 *
 * @param profiles oldest first; one that has no counts or cannot be read is empty
 * @param inFresh how many of them, counted from the last, the fresh profile is made of
 * @param daily whether each is a day. If not, the last need not be the newest
 */
public record Observations(List<Supplier<Optional<Profile>>> profiles, int inFresh, boolean daily) {}
