package dev.pgo.diff.internal.work;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;

/** Counts instructions. A block counts whole each time it begins, even if it then throws. */
public final class Work {
    private Work() {}

    /** Returns the work of a whole profile, or NaN if it lacks the length of a block that ran, as older ones do. */
    public static double total(Profile profile) {
        if (!canCount(profile.header())) {
            return Double.NaN;
        }
        double total = 0;
        for (Chunk chunk : profile.chunks()) {
            for (MethodProfile method : chunk.methods()) {
                total += of(method.counts(), profile.header());
            }
        }
        return total;
    }

    public static boolean canCount(Header header) {
        return header.toolchain().has(Trait.COUNTS_WORK);
    }

    /** Returns a method's own work, with that of the JDK beneath its calls if the profile counted it; or NaN. */
    public static double of(Counts counts, Header header) {
        MethodShape shape = counts.shape();
        if (!shape.blocksCounted()) {
            return Double.NaN;
        }
        double work = 0;
        for (int i = 0; i < shape.blocks().size(); i++) {
            work += ofBlock(counts, i);
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            work += ofSite(counts, i, header);
        }
        return work;
    }

    public static double ofBlock(Counts counts, int block) {
        long count = counts.block(block);
        int instructions = count == 0 ? 1 : counts.shape().blocks().get(block).instructions();
        return instructions == 0 ? Double.NaN : Unsigned.toDouble(count) * instructions;
    }

    /** A sum of runs with and without {@code --jdk} has work sites that cover only some of them, which do not count. */
    public static double ofSite(Counts counts, int site, Header header) {
        return header.jdk() && counts.shape().sites().get(site).kind() == SiteKind.WORK
                ? Unsigned.toDouble(counts.site(site).total())
                : 0;
    }
}
