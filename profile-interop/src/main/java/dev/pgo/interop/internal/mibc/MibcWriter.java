package dev.pgo.interop.internal.mibc;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Dropped;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the assembly that {@link MibcReader} reads. It is not zipped: .NET's tools look for a zip's entry under the
 * file's name, so a zipped profile cannot be renamed.
 */
final class MibcWriter {
    static final String REMEDY = "Give the .mibc files that it was made from.";

    private static final List<String> SETTINGS = List.of("Os", "Arch", "Runtime");

    private final AssemblyWriter assembly = new AssemblyWriter();
    private final Header header;
    private final Tokens tokens;
    private final Dropped dropped;

    private MibcWriter(Profile profile) {
        header = profile.header();
        tokens = new Tokens(header.facts(), assembly);
        Map<String, String> otherLabels = new HashMap<>(header.labels());
        SETTINGS.forEach(setting -> otherLabels.remove(setting.toLowerCase(Locale.ROOT)));
        dropped = Dropped.withHeader(
                profile.withHeader(header.toBuilder().labels(otherLabels).build()));
    }

    /** Writes the profile, and returns what it dropped. */
    static List<String> write(Profile profile, OutputStream out) throws IOException {
        MibcWriter writer = new MibcWriter(profile);
        writer.config();
        writer.groups(profile.methods());
        writer.assembly.image().drainTo(out);
        return writer.dropped.phrases();
    }

    private void config() {
        Code code =
                new Code(assembly).string("FormatVersion").string("1.0").pop().pop();
        for (String setting : SETTINGS) {
            String value = header.labels().get(setting.toLowerCase(Locale.ROOT));
            if (value != null) {
                code.string(setting).string(value).pop().pop();
            }
        }
        code.ret().define(MibcReader.CONFIG);
    }

    private void groups(List<MethodProfile> methods) {
        // For each group, the records of each of its methods.
        Map<String, Map<String, List<MethodProfile>>> groups = new TreeMap<>();
        for (MethodProfile method : methods) {
            String group = header.facts().get(Identities.GROUPS, method.name());
            String key = header.facts().get(Facts.IDENTITY, method.name());
            if (group == null || key == null) {
                dropped.tally(1, "method", " that came without an identity, from a .prof of an earlier pgo");
                continue;
            }
            groups.computeIfAbsent(group, unused -> new LinkedHashMap<>())
                    .computeIfAbsent(key, unused -> new ArrayList<>())
                    .add(method);
        }
        if (groups.isEmpty() && !methods.isEmpty()) {
            throw new ProfileException(
                    "cannot write a .mibc: the profile lacks its methods' assemblies and signatures, which an earlier"
                            + " pgo did not keep",
                    REMEDY);
        }
        Code dictionary = new Code(assembly);
        int number = 0;
        for (var group : groups.entrySet()) {
            Code code = new Code(assembly);
            group.getValue().values().forEach(records -> method(code, records));
            dictionary
                    .string(group.getKey())
                    .token(code.define("Assemblies_" + ++number))
                    .pop();
        }
        dictionary.define(MibcReader.DICTIONARY);
    }

    /** A method is listed once. Its weights are those of all its records, as they do not depend on its code. */
    private void method(Code out, List<MethodProfile> records) {
        out.token(tokens.of(records.get(0).name()));
        long self = sum(records, Weights.SELF).other();
        if (self != 0) {
            out.string(Weights.SELF_TAG).real(Unsigned.toDouble(self));
        }
        calls(out, sum(records, Weights.CALLS).values());
        List<MethodProfile> instrumented =
                bySchema(records.stream().filter(MibcWriter::isInstrumented).toList());
        if (!instrumented.isEmpty()) {
            dropped.tally(instrumented.size() - 1, "record", " of other builds: a method keeps its hottest schema");
            MethodProfile hottest = Collections.max(
                    instrumented,
                    Comparator.comparingDouble(method -> method.counts().total()));
            int runs = (int) Math.min(Integer.MAX_VALUE, Math.round(header.runsWorth()));
            new RecordWriter(out, tokens, dropped).write(hottest.counts(), runs);
        }
        out.pop();
    }

    private void calls(Code out, List<Histogram.Value> all) {
        // .NET's parser fails on a callee that comes twice, as one with two names would.
        Map<Integer, Long> callees = new LinkedHashMap<>();
        for (Histogram.Value callee : all) {
            if (tokens.knows(callee.name())) {
                callees.merge(tokens.of(callee.name()), callee.count(), Unsigned::add);
            } else {
                dropped.tally(1, "callee", ", for want of an identity");
            }
        }
        if (!callees.isEmpty()) {
            out.string(Weights.CALLS_TAG).integers(callees.size());
        }
        callees.forEach((callee, weight) -> {
            boolean fits = weight >>> 31 == 0;
            dropped.tally(fits ? 0 : 1, "call weight", " in part: the format's largest is 2^31 - 1");
            out.token(callee).integers(fits ? weight : Integer.MAX_VALUE);
        });
    }

    /** Adds up the records of a method that one file gave its assemblies in brackets and another did not. */
    private static List<MethodProfile> bySchema(List<MethodProfile> records) {
        if (records.stream().map(MethodProfile::name).distinct().count() < 2) {
            return records;
        }
        List<ProfileSource> sources = new ArrayList<>();
        for (MethodProfile method : records) {
            MethodShape shape = method.shape().withName(records.get(0).name());
            Profile alone =
                    Profile.of(Header.builder(Toolchain.DOTNET).build(), List.of(method.withShape(shape)), List.of());
            sources.add(ProfileSource.of(method.name(), alone));
        }
        return ProfileSum.of(sources).methods();
    }

    private static Histogram sum(List<MethodProfile> records, Site site) {
        return records.stream().map(method -> method.counts().at(site)).reduce(Histogram.EMPTY, Histogram::plus);
    }

    private static boolean isInstrumented(MethodProfile method) {
        return method.shape().counterCount() > 0
                || method.shape().sites().stream().anyMatch(site -> site.kind() != SiteKind.CALL);
    }
}
