package dev.pgo.format.model;

/**
 * An instruction with a histogram.
 *
 * <p>Sites are no part of the schema: two records of one schema may have different sites, say when only one run
 * measured memory. Pair them by kind and key, which is also their order.
 *
 * @param kind what the histogram counts
 * @param key identifies the site among those of its kind within one schema. JVM receiver and native sites: the index
 *     into {@link MethodShape#calls()}; JVM allocation sites: their number in code order
 * @param offset of the instruction
 * @param block index into {@link MethodShape#blocks()}, or -1 if unknown
 * @param line source line, or 0 if unknown
 * @param target the method as the instruction names it, or empty
 * @param interfaceCall whether the call goes through an interface
 * @param sampled whether the histogram is a small sample, which gives shares but not the number of calls
 */
public record Site(
        SiteKind kind, int key, int offset, int block, int line, String target, boolean interfaceCall, boolean sampled)
        implements Comparable<Site> {

    /** Returns an exactly counted site of which only the offset, which is also its key, is known. */
    public static Site at(SiteKind kind, int offset) {
        return new Site(kind, offset, offset, -1, 0, "", false, false);
    }

    /** Returns this site at another place. */
    public Site placed(int newOffset, int newBlock, int newLine) {
        return new Site(kind, key, newOffset, newBlock, newLine, target, interfaceCall, sampled);
    }

    @Override
    public int compareTo(Site other) {
        return kind != other.kind ? kind.compareTo(other.kind) : Integer.compare(key, other.key);
    }
}
