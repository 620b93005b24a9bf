package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.programs.LiveCode;
import dev.pgo.format.model.MethodShape;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a hold knows beside the two profiles.
 *
 * @param retired picks from some records that no recent input lists those whose program is gone for good
 * @param smallerAccepted whether the user has said that the training is now much shorter
 */
public record Background(
        Observations observations, LiveCode code, UnaryOperator<Set<MethodShape>> retired, boolean smallerAccepted) {}
