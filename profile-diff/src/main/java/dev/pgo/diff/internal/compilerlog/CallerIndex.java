package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Observation;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.name.MethodName;
import java.util.HashMap;
import java.util.Map;

/** Finds in a profile the function and the call that a build's log speaks of. */
final class CallerIndex {
    private final MethodTable table;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byPlace = new HashMap<>();
    private final Map<Target, Integer> byTarget = new HashMap<>();

    private record Target(String symbol, double count) {}

    CallerIndex(MethodTable table) {
        this.table = table;
        for (int method = 0; method < table.size(); method++) {
            MethodShape shape = table.shape(method);
            byName.merge(symbol(shape.name()), method, (x, y) -> table.total(x) >= table.total(y) ? x : y);
            for (int i = 0; i < shape.sites().size(); i++) {
                Site site = shape.sites().get(i);
                if (site.kind() == SiteKind.CALL && site.line() > 0) {
                    String file = MethodName.of(shape.name()).group() + '/' + LogFiles.baseName(shape.source());
                    byPlace.put(file + ':' + site.line(), method);
                } else if (site.kind() == SiteKind.CALL_TARGET) {
                    for (Histogram.Value target : table.site(method, i).values()) {
                        byTarget.put(new Target(symbol(target.name()), Unsigned.toDouble(target.count())), method);
                    }
                }
            }
        }
    }

    /** A log names a static function without the file that a profile puts before it. */
    private static String symbol(String name) {
        return name.substring(name.lastIndexOf(';') + 1);
    }

    /** Returns the number of the method that makes a call, or -1. */
    int find(Remark remark) {
        if (!remark.caller().isEmpty()) {
            return byName.getOrDefault(remark.caller(), -1);
        }
        if (remark.kind() == Observation.Kind.PROMOTE) {
            // A printed remark names no caller, but its count is the profile's.
            return byTarget.getOrDefault(new Target(remark.callee(), remark.count()), -1);
        }
        // A profile calls a command's package main, and its log gives the import path.
        String place = remark.file() + ':' + remark.line();
        return byPlace.getOrDefault(place, byPlace.getOrDefault("main/" + LogFiles.baseName(place), -1));
    }

    /** Returns how often the caller's sites saw the callee, or NaN if the profile does not count such calls. */
    double count(Remark remark, boolean countsEveryCall) {
        int method = find(remark);
        double count = countsEveryCall ? 0 : Double.NaN;
        for (int i = 0; method >= 0 && i < table.shape(method).sites().size(); i++) {
            for (Histogram.Value value : table.site(method, i).values()) {
                if (isCallee(symbol(value.name()), remark.callee())) {
                    count = (Double.isNaN(count) ? 0 : count) + Unsigned.toDouble(value.count());
                }
            }
        }
        return count;
    }

    /** Returns the profile's name for the callee, or else the log's. */
    String callee(Remark remark) {
        Integer listed = byName.get(remark.callee());
        int caller = listed == null ? find(remark) : -1;
        for (int i = 0; caller >= 0 && i < table.shape(caller).sites().size(); i++) {
            for (Histogram.Value value : table.site(caller, i).values()) {
                if (isCallee(value.name(), remark.callee())) {
                    return value.name();
                }
            }
        }
        return listed == null ? remark.callee() : table.shape(listed).name();
    }

    /** Go's log gives no package, or only the last part of its path. */
    private static boolean isCallee(String name, String logged) {
        return name.equals(logged) || name.endsWith('.' + logged) || name.endsWith('/' + logged);
    }

    double share(Remark remark) {
        return table.share(table.total(find(remark)));
    }

    MethodTable table() {
        return table;
    }
}
