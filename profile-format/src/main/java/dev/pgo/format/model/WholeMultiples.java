package dev.pgo.format.model;

/**
 * Scaling for {@linkplain Toolchain.Trait#WHOLE_MULTIPLES counts that must not be rounded}.
 *
 * <p>A compiler may work out one count as the difference of others, and refuse a record in which that is negative or
 * differs from a site's total. Such rules are linear. So they hold in any sum of whole multiples of sound records, even
 * though the record does not show what they are.
 */
final class WholeMultiples {
    private WholeMultiples() {}

    /** Returns whether a record has numbers that only its compiler understands, so that it must not be rounded. */
    static boolean applyTo(MethodShape shape) {
        return shape.sites().stream().anyMatch(site -> site.kind() == SiteKind.OPAQUE);
    }

    /** Returns the counts that are in exact proportion to these, above zero, and nearest to these times a factor. */
    static Counts nearest(Counts counts, double factor) {
        long divisor = commonDivisor(counts);
        if (divisor == 0) {
            return counts;
        }
        long times = Unsigned.scaled(divisor, factor);
        long most = Long.divideUnsigned(Unsigned.MAX, times);
        return counts.map(count -> {
            long part = Long.divideUnsigned(count, divisor);
            return Long.compareUnsigned(part, most) > 0 ? Unsigned.MAX : part * times;
        });
    }

    private static long commonDivisor(Counts counts) {
        long divisor = 0;
        for (long value : counts.values()) {
            divisor = gcd(divisor, value);
        }
        for (Histogram site : counts.sites()) {
            divisor = gcd(divisor, site.other());
            for (Histogram.Value value : site.values()) {
                divisor = gcd(divisor, value.count());
            }
        }
        return divisor;
    }

    private static long gcd(long a, long b) {
        return a == 0 ? b : gcd(Long.remainderUnsigned(b, a), a);
    }
}
