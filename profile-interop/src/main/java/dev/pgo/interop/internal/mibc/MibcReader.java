package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.common.KeyedCounts;
import dev.pgo.interop.internal.common.NameBudget;
import dev.pgo.interop.internal.common.Unread;
import dev.pgo.interop.internal.mibc.Instructions.Kind;
import dev.pgo.interop.internal.mibc.MethodNames.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reads the profile in an assembly. Its method {@code AssemblyDictionary} lists groups, each a method whose code has,
 * for every profiled method, {@code ldtoken METHOD}, sections that start with an {@code ldstr}, and {@code pop}.
 */
public final class MibcReader {
    private final Bytes file;
    private final PeImage image;
    private final Metadata metadata;
    private final TypeNames types;
    private final MethodNames methods;
    private final Unread unread = new Unread();
    private final Map<Entry, KeyedCounts> entries = new HashMap<>();
    private long codeLeft;
    private long runs = 1;

    /** A method, with the assemblies that define its type and its type arguments. */
    private record Entry(Method method, String assemblies) {}

    private MibcReader(Bytes file) {
        this.file = file;
        image = new PeImage(file);
        metadata = new Metadata(image.metadata(), new NameBudget(file.size()));
        types = new TypeNames(metadata);
        methods = new MethodNames(metadata, types);
        codeLeft = file.size();
    }

    /** Reads an assembly, which messages call by the given name. */
    public static Profile read(String name, ByteBuffer assembly) {
        return new MibcReader(new Bytes(name, assembly)).profile();
    }

    private Profile profile() {
        Instructions dictionary = find("AssemblyDictionary")
                .orElseThrow(() -> file.fault("this assembly is not a .mibc profile: it has no AssemblyDictionary"));
        while (!dictionary.at(Kind.END)) {
            String assemblies =
                    dictionary.takeString("a group's name").replace(';', ' ').strip();
            int token = (int) dictionary.take(Kind.TOKEN, "a group's method");
            Instructions group = code(token, dictionary.place());
            dictionary.expect(Kind.POP, "the end of a group's entry");
            while (!group.at(Kind.END)) {
                readMethod(group, assemblies);
            }
        }
        Map<String, String> labels = find("MibcConfig").map(MibcReader::config).orElse(Map.of());
        Header header = Header.builder(Toolchain.DOTNET)
                .producer(".NET (.mibc)")
                .runs(runs)
                .labels(labels)
                .notes(unread.notes(".mibc"))
                .build();
        return Profile.of(header, records(), List.of());
    }

    private void readMethod(Instructions in, String assemblies) {
        Method method = methods.of((int) in.take(Kind.TOKEN, "a method's token"), in.place());
        KeyedCounts counts = entries.computeIfAbsent(new Entry(method, assemblies), unused -> new KeyedCounts());
        while (in.at(Kind.STRING)) {
            if (in.accept(InstrumentationData.START)) {
                runs = Math.max(runs, new InstrumentationData(in, types, methods, unread, counts).read());
                continue;
            }
            unread.add(
                    switch (in.takeString("a section's name")) {
                        case "ExclusiveWeight", "WeightedCallData" -> "its sampled weights and call graph";
                        default -> "sections that pgo does not know";
                    });
            while (in.at(Kind.INTEGER) || in.at(Kind.REAL) || in.at(Kind.TOKEN)) {
                in.advance();
            }
        }
        in.expect(Kind.POP, "the end of a method's entry");
    }

    /** Reads pairs such as {@code Os} and {@code Windows}. */
    private static Map<String, String> config(Instructions in) {
        Map<String, String> labels = new TreeMap<>();
        while (!in.at(Kind.END)) {
            labels.put(in.takeString("a setting's name").toLowerCase(Locale.ROOT), in.takeString("a setting's value"));
            while (in.at(Kind.POP)) {
                in.advance();
            }
        }
        labels.remove("formatversion");
        return labels;
    }

    /** Gives methods that read alike their assemblies, and if that is not enough their declarations, in brackets. */
    private List<MethodProfile> records() {
        Map<String, MethodProfile> records = new HashMap<>();
        for (List<Entry> alike : grouped(entries.keySet(), entry -> entry.method.name())) {
            for (List<Entry> ofAssemblies : grouped(alike, Entry::assemblies)) {
                for (Entry entry : ofAssemblies) {
                    String detail = entry.assemblies + (ofAssemblies.size() == 1 ? "" : " " + entry.method.declared());
                    String name =
                            metadata.spend(entry.method.name() + (alike.size() == 1 ? "" : " [" + detail + "]"), file);
                    KeyedCounts counts = Objects.requireNonNull(entries.get(entry));
                    if (records.put(name, counts.build(name, ways -> Block.Exit.UNKNOWN)) != null) {
                        throw file.fault("two different methods have one name");
                    }
                }
            }
        }
        return new ArrayList<>(records.values());
    }

    private static Collection<List<Entry>> grouped(Collection<Entry> entries, Function<Entry, String> key) {
        return entries.stream().collect(Collectors.groupingBy(key)).values();
    }

    private Optional<Instructions> find(String name) {
        for (int row = 1; row <= metadata.rowCount(Table.METHOD_DEF); row++) {
            int token = Table.METHOD_DEF.token(row);
            if (metadata.string(metadata.row(Table.METHOD_DEF, token, file).skip(8))
                    .equals(name)) {
                return Optional.of(code(token, file));
            }
        }
        return Optional.empty();
    }

    private Instructions code(int token, Bytes source) {
        Bytes code = image.code(metadata.row(Table.METHOD_DEF, token, source));
        codeLeft -= code.size();
        if (codeLeft < 0) {
            throw source.fault("groups share their code, so that it is longer than the file");
        }
        return new Instructions(metadata, code);
    }
}
