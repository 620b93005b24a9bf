package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds in a profile the function and the call that a build's log speaks of. */
final class CallerIndex {
    /** What LLVM adds to the name of a function when it makes a copy of it, or of a part of it. */
    private static final Pattern COPY = Pattern.compile("\\.(?:llvm|cold|specialized|argprom|argelim)\\b.*");

    private static final Pattern TYPE_ARGUMENTS = Pattern.compile("\\[.*]");

    final boolean isGo;

    private final MethodTable table;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byPlace = new HashMap<>();
    private final Map<Target, Integer> byTarget = new HashMap<>();

    private record Target(String symbol, double count) {}

    CallerIndex(MethodTable table) {
        this.table = table;
        isGo = table.header().toolchain().rules().compiler() == CompilerRules.Compiler.GO;
        for (int method = 0; method < table.size(); method++) {
            MethodShape shape = table.shape(method);
            byName.merge(symbol(shape.name()), method, (x, y) -> table.total(x) >= table.total(y) ? x : y);
            for (int i = 0; i < shape.sites().size(); i++) {
                Site site = shape.sites().get(i);
                if (site.kind() == SiteKind.CALL && site.line() > 0) {
                    String file = symbol(MethodName.of(shape.name()).group()) + '/' + LogFiles.baseName(shape.source());
                    byPlace.put(file + ':' + site.line(), method);
                } else if (site.kind() == SiteKind.CALL_TARGET) {
                    for (Histogram.Value target : table.site(method, i).values()) {
                        byTarget.put(new Target(symbol(target.name()), Unsigned.toDouble(target.count())), method);
                    }
                }
            }
        }
    }

    /**
     * Returns a profile's name as a log has it. Go's linker escapes the dot in a path such as yaml.v3. LLVM puts
     * "file;" before a static function, or "file:" up to version 17, and an Objective-C name has colons of its own.
     */
    private String symbol(String name) {
        if (isGo) {
            return name.replace("%2e", ".");
        }
        int end = name.contains("[") ? name.indexOf('[') : name.length();
        return name.substring(Math.max(name.lastIndexOf(';', end), name.lastIndexOf(':', end)) + 1);
    }

    /** Returns the number of the method that makes a call, or -1. */
    int find(Remark remark) {
        if (!remark.caller().isEmpty()) {
            Integer named = byName.get(remark.caller());
            if (named != null) {
                return named;
            }
            if (!isGo) {
                return byName.getOrDefault(COPY.matcher(remark.caller()).replaceFirst(""), -1);
            }
        } else if (remark.kind() == Observation.Kind.PROMOTE) {
            // A printed remark names no caller, but its count is the profile's.
            return byTarget.getOrDefault(new Target(remark.callee(), remark.count()), -1);
        }
        // A profile calls a command's package main, and its log gives the import path.
        String place = remark.file() + ':' + remark.line();
        return byPlace.getOrDefault(place, byPlace.getOrDefault("main/" + LogFiles.baseName(place), -1));
    }

    /** Returns how often the caller's sites saw the callee, or NaN if the profile does not count such calls. */
    double count(Remark remark) {
        List<Histogram.Value> calls = calls(remark);
        return calls.isEmpty() && !isGo
                ? Double.NaN
                : calls.stream()
                        .mapToDouble(call -> Unsigned.toDouble(call.count()))
                        .sum();
    }

    /** Returns the profile's name for the callee, or else the log's. */
    String callee(Remark remark) {
        Integer listed = byName.get(remark.callee());
        return listed != null
                ? table.shape(listed).name()
                : calls(remark).stream().map(Histogram.Value::name).findFirst().orElse(remark.callee());
    }

    private List<Histogram.Value> calls(Remark remark) {
        List<Histogram.Value> calls = new ArrayList<>();
        int method = find(remark);
        for (int i = 0; method >= 0 && i < table.shape(method).sites().size(); i++) {
            boolean onItsLine = table.shape(method).sites().get(i).line() == remark.line();
            for (Histogram.Value value : table.site(method, i).values()) {
                if (isCallee(value.name(), remark.callee(), onItsLine)) {
                    calls.add(value);
                }
            }
        }
        return calls;
    }

    /**
     * Go's log gives no package, or only its name. A profile gives its import path, which need not end in that name, as
     * with shapes/v2 or go-shapes. So on the call's own line any package will do.
     */
    private boolean isCallee(String name, String logged, boolean onItsLine) {
        String symbol = symbol(name);
        if (!isGo || symbol.equals(logged)) {
            return symbol.equals(logged);
        }
        String plain = TYPE_ARGUMENTS.matcher(symbol).replaceFirst("");
        String wanted = TYPE_ARGUMENTS.matcher(logged).replaceFirst("");
        return plain.endsWith('.' + wanted)
                || ('/' + plain).endsWith('/' + wanted)
                || (onItsLine && wanted.contains(".") && plain.endsWith(wanted.substring(wanted.indexOf('.'))));
    }

    /** Returns the caller's share of the counts, with the samples of the calls on the remark's line. */
    double share(Remark remark) {
        int method = find(remark);
        double count = table.total(method);
        for (int i = 0; isGo && method >= 0 && i < table.shape(method).sites().size(); i++) {
            boolean onItsLine = table.shape(method).sites().get(i).line() == remark.line();
            count += onItsLine ? Unsigned.toDouble(table.site(method, i).total()) : 0;
        }
        return Math.min(1, table.share(count));
    }

    MethodTable table() {
        return table;
    }
}
