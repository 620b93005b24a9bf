package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Unsigned;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** A weight above zero in fixed point: {@code whole + fraction / 2^64}, both unsigned. */
record Factor(long whole, long fraction) {
    // A double keeps any decimal of this length, so 0.3 is taken as typed and 5 x 0.3 rounds as 1.5 does.
    private static final MathContext AS_TYPED = new MathContext(15);

    /** Returns the nearest factor that is not below the weight, nor zero. */
    static Factor of(double weight) {
        if (weight >= 0x1p64) {
            return new Factor(Unsigned.MAX, 0);
        }
        if (weight >= 1 && weight < 0x1p63 && weight == Math.rint(weight)) {
            return new Factor((long) weight, 0);
        }
        BigInteger fixed = new BigDecimal(weight, AS_TYPED)
                .multiply(new BigDecimal(BigInteger.ONE.shiftLeft(64)))
                .setScale(0, RoundingMode.CEILING)
                .toBigInteger()
                .max(BigInteger.ONE);
        return new Factor(fixed.shiftRight(64).longValue(), fixed.longValue());
    }

    /** Returns the whole part of the product, saturated. */
    long wholeOf(long count) {
        return multiplyHigh(count, whole) != 0
                ? Unsigned.MAX
                : Unsigned.add(count * whole, multiplyHigh(count, fraction));
    }

    /** Returns the fraction of the product, in units of 2^-64. */
    long fractionOf(long count) {
        return count * fraction;
    }

    private static long multiplyHigh(long a, long b) {
        return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
    }
}
