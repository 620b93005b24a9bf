package dev.pgo.collector.internal.runtime;

import static dev.pgo.collector.internal.runtime.PgoCounters.IN_PAGE;
import static dev.pgo.collector.internal.runtime.PgoCounters.PAGE;
import static dev.pgo.collector.internal.runtime.PgoCounters.PAGE_BITS;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.LangClass;
import dev.pgo.collector.internal.jdk.Stable;
import org.jspecify.annotations.Nullable;

/**
 * Counts receiver types. A site's first type is its usual one, and costs a comparison and no store: its count is the
 * number of calls less the counts of all others.
 */
public final class PgoReceivers {
    /** Each site's usual class or, if that could be unloaded, the interned name that the class has cached. */
    @Stable
    private static final Object[][] USUAL = new Object[PAGE][];

    /** The profile's name for it. With this apart, a site that sees one type never allocates. */
    private static final String[][] USUAL_NAMES = new String[PAGE][];

    @Stable
    private static final PgoSite[][] SITES = new PgoSite[PAGE][];

    private static final Object NAMING = new Object();
    private static final ClassLoader SYSTEM_LOADER = ClassLoader.getSystemClassLoader();

    private static int sites;
    private static volatile boolean lostTypes;

    private PgoReceivers() {}

    /** Returns the first of a number of new site ids. */
    public static synchronized int reserve(int count) {
        int first = sites;
        for (int page = first >>> PAGE_BITS; page <= (first + count) >>> PAGE_BITS; page++) {
            if (SITES[page] == null) {
                USUAL[page] = new Object[PAGE];
                USUAL_NAMES[page] = new String[PAGE];
                SITES[page] = new PgoSite[PAGE];
            }
        }
        sites += count;
        return first;
    }

    /** Returns the name of a site's usual type, or null if it has had no receiver. */
    public static @Nullable String usual(int site) {
        return USUAL_NAMES[site >>> PAGE_BITS][site & IN_PAGE];
    }

    /** Returns what else a site has seen, or null if nothing. */
    public static @Nullable PgoSite site(int site) {
        return SITES[site >>> PAGE_BITS][site & IN_PAGE];
    }

    /** Returns whether some receivers were dropped because the heap was full. */
    public static boolean lostTypes() {
        return lostTypes;
    }

    /** Comes before a virtual or interface call. The receiver goes no further, so escape analysis still works. */
    @ForceInline
    @SuppressWarnings("ReferenceEquality")
    public static void see(@Nullable Object receiver, int site) {
        if (receiver == null) {
            seeUnusual(null, site);
            return;
        }
        Object usual = USUAL[site >>> PAGE_BITS][site & IN_PAGE];
        Class<?> type = receiver.getClass();
        if (type != usual && (!(usual instanceof String) || PgoHost.cachedName(type) != usual)) {
            seeUnusual(type, site);
        }
    }

    @DontInline
    private static void seeUnusual(@Nullable Class<?> type, int id) {
        PgoSite site = SITES[id >>> PAGE_BITS][id & IN_PAGE];
        PgoSlot slot = site == null ? null : site.find(type);
        if (slot == null) {
            slot = meet(type, id);
        }
        if (slot == null) {
            return;
        }
        if (slot.isOwner()) {
            slot.enterOwn();
        } else {
            slot.enterShared();
        }
    }

    /** Returns the slot of a type that is new to a site, or null if it has become the usual one. */
    @DontInline
    private static @Nullable PgoSlot meet(@Nullable Class<?> type, int id) {
        // A mocking library can hook the JDK methods that naming calls, and so come back here.
        if (Thread.holdsLock(NAMING)) {
            return null;
        }
        synchronized (NAMING) {
            try {
                if (type != null && usual(id) == null) {
                    USUAL_NAMES[id >>> PAGE_BITS][id & IN_PAGE] =
                            PgoHost.agent().nameOf(type);
                    USUAL[id >>> PAGE_BITS][id & IN_PAGE] = isPermanent(type) ? type : type.getName();
                    return null;
                }
                PgoSite site = site(id);
                if (site == null) {
                    site = new PgoSite();
                    SITES[id >>> PAGE_BITS][id & IN_PAGE] = site;
                }
                return type == null
                        ? site.addNulls()
                        : site.add(type, PgoHost.agent().nameOf(type), usual(id));
            } catch (OutOfMemoryError e) {
                lostTypes = true;
                return null;
            }
        }
    }

    private static boolean isPermanent(Class<?> type) {
        ClassLoader loader = ((LangClass) (Object) type).getClassLoader0();
        return (loader == null || loader == SYSTEM_LOADER)
                && (!type.isHidden() || type.getName().contains("$$Lambda"));
    }
}
