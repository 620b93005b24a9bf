package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The sum of the records of one name and schema. They may differ in offsets, lines and sites: the newest record gives
 * the offsets and lines, and the sites are a union.
 */
final class MethodSum implements RecordSum {
    /** A shape as an input of some time had it. The greatest is the one to keep. */
    private record Origin(MethodShape shape, long time) implements Comparable<Origin> {
        @Override
        @SuppressWarnings("ReferenceEquality") // A short cut past a long comparison.
        public int compareTo(Origin other) {
            // A record without code says nothing of lines, however new it is.
            if ((shape.code() == null) != (other.shape.code() == null)) {
                return shape.code() == null ? -1 : 1;
            }
            if (time != other.time || shape == other.shape) {
                return Long.compare(time, other.time);
            }
            return ShapeOrder.DETAIL.compare(shape.graph(), other.shape.graph());
        }
    }

    private final Map<String, Tally> phases = new HashMap<>(2);
    private Origin newest;
    private List<Site> sites;
    private List<Origin> siteOrigins;

    MethodSum(MethodShape shape, long time) {
        newest = new Origin(shape, time);
        sites = new ArrayList<>(shape.sites());
        siteOrigins = new ArrayList<>(Collections.nCopies(sites.size(), newest));
    }

    @Override
    public void add(MethodShape shape, ChunkSum chunk, int valueAt, int siteAt) {
        Origin origin = new Origin(shape, chunk.last);
        int[] places = unite(origin);
        newest = origin.compareTo(newest) > 0 ? origin : newest;
        for (Map.Entry<String, Tally> phase : chunk.phases.entrySet()) {
            Tally from = phase.getValue();
            Tally to = tally(phase.getKey());
            to.values.add(0, from.values, valueAt, shape.valueCount());
            for (int i = 0; i < places.length; i++) {
                SiteSum site = from.sites[siteAt + i];
                if (site != null) {
                    to.site(places[i]).add(site);
                }
            }
        }
    }

    @Override
    public MethodProfile rounded(List<String> phaseNames) {
        List<Site> placed = new ArrayList<>();
        for (int i = 0; i < sites.size(); i++) {
            placed.add(moved(sites.get(i), siteOrigins.get(i).shape, newest.shape));
        }
        MethodShape shape = placed.equals(newest.shape.sites()) ? newest.shape : newest.shape.withSites(placed);
        List<Counts> layers = new ArrayList<>();
        for (String phase : phaseNames) {
            Chunk.Layer layer = tally(phase).rounded();
            layers.add(Counts.of(shape, layer.values(), List.of(layer.sites())));
        }
        return new MethodProfile(layers);
    }

    /** Takes in a record's sites, and returns where each of them is among all. */
    @SuppressWarnings("ReferenceEquality") // Most sites share an origin, which is then compared once.
    private int[] unite(Origin origin) {
        List<Site> own = origin.shape.sites();
        int[] places = new int[own.size()];
        boolean same = sites.equals(own);
        if (!same && own.stream().anyMatch(site -> Collections.binarySearch(sites, site) < 0)) {
            widen(origin);
        }
        Origin compared = origin;
        int order = 0;
        for (int i = 0; i < places.length; i++) {
            int place = same ? i : Collections.binarySearch(sites, own.get(i));
            places[i] = place;
            if (siteOrigins.get(place) != compared) {
                compared = siteOrigins.get(place);
                order = origin.compareTo(compared);
            }
            if (order > 0 || (order == 0 && !same && ShapeOrder.SITE.compare(own.get(i), sites.get(place)) > 0)) {
                sites.set(place, own.get(i));
                siteOrigins.set(place, origin);
            }
        }
        return places;
    }

    private void widen(Origin origin) {
        TreeMap<Site, Origin> union = new TreeMap<>();
        for (int i = 0; i < sites.size(); i++) {
            union.put(sites.get(i), siteOrigins.get(i));
        }
        for (Site site : origin.shape.sites()) {
            union.putIfAbsent(site, origin);
        }
        List<Site> before = sites;
        sites = new ArrayList<>(union.keySet());
        siteOrigins = new ArrayList<>(union.values());
        phases.replaceAll((phase, narrow) -> {
            Tally wide = new Tally(narrow.values, sites.size());
            for (int i = 0; i < before.size(); i++) {
                wide.sites[Collections.binarySearch(sites, before.get(i))] = narrow.sites[i];
            }
            return wide;
        });
    }

    private Tally tally(String phase) {
        return phases.computeIfAbsent(phase, name -> new Tally(new Sums(newest.shape.valueCount()), sites.size()));
    }

    /** Keeps a site at its place in its block, where the block lies elsewhere in the shape that is kept. */
    private static Site moved(Site site, MethodShape from, MethodShape to) {
        if (site.block() < 0) {
            return site;
        }
        Block was = from.blocks().get(site.block());
        Block is = to.blocks().get(site.block());
        if (was.offset() == is.offset() && was.line() == is.line()) {
            return site;
        }
        int offset = site.offset() - was.offset() + is.offset();
        int line = site.line() == 0 || is.line() == 0 ? 0 : Math.max(0, site.line() - was.line() + is.line());
        return new Site(
                site.kind(),
                site.key(),
                offset,
                site.block(),
                line,
                site.target(),
                site.interfaceCall(),
                site.sampled());
    }
}
