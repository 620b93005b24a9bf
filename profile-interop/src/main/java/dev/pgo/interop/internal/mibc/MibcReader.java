package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.format.Unread;
import dev.pgo.interop.internal.mibc.Instructions.Kind;
import dev.pgo.interop.internal.mibc.Names.Named;
import dev.pgo.interop.internal.tally.KeyedCounts;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Reads the profile in an assembly. Its method {@code AssemblyDictionary} lists groups, each a method whose code has,
 * for every profiled method, {@code ldtoken METHOD}, sections that start with an {@code ldstr}, and {@code pop}.
 */
final class MibcReader {
    static final String REMEDY = "Copy the file again, or make it again with dotnet-pgo create-mibc.";

    static final String DICTIONARY = "AssemblyDictionary";
    static final String CONFIG = "MibcConfig";

    /** The share of methods that must be counted in one way for that to be the dialect. */
    private static final double MOST = 0.9;

    private final ByteReader file;
    private final PeImage image;
    private final Metadata metadata;
    private final Names names;
    private final Unread unread = new Unread();
    private final Map<Named, KeyedCounts> entries = new HashMap<>();
    private long codeLeft;
    private long runs = 1;

    private MibcReader(ByteReader file) {
        this.file = file;
        image = new PeImage(file);
        metadata = new Metadata(image.metadata(), new NameBudget(file.size()));
        names = new Names(metadata);
        codeLeft = file.size();
    }

    /** Reads an assembly, which messages call by the given name. */
    static Profile read(String name, ByteBuffer assembly) {
        return new MibcReader(new ByteReader(name, assembly.order(ByteOrder.LITTLE_ENDIAN), REMEDY)).profile();
    }

    private Profile profile() {
        Instructions dictionary = find(DICTIONARY)
                .orElseThrow(() -> file.fault("this assembly is not a .mibc profile: it has no AssemblyDictionary"));
        while (!dictionary.at(Kind.END)) {
            String assemblies = dictionary.takeString("a group's name");
            int token = (int) dictionary.take(Kind.TOKEN, "a group's method");
            Instructions group = code(token, dictionary.place());
            dictionary.expect(Kind.POP, "the end of a group's entry");
            while (!group.at(Kind.END)) {
                readMethod(group, assemblies);
            }
        }
        Map<String, String> labels = find(CONFIG).map(MibcReader::config).orElse(Map.of());
        List<MethodProfile> records = new ArrayList<>();
        Map<String, String> groups = new HashMap<>();
        names.settle(entries.keySet(), file).forEach((method, name) -> {
            records.add(named(Objects.requireNonNull(entries.get(method)).build(name, ways -> Block.Exit.UNKNOWN)));
            groups.put(name, method.group());
        });
        Header header = Header.builder(Toolchain.DOTNET)
                .dialect(dialect(records))
                .facts(new Facts(
                        Map.of(Facts.IDENTITY, names.keys(), Identities.ROWS, names.rows(), Identities.GROUPS, groups)))
                .producer(".NET (.mibc)")
                .runs(runs)
                .labels(labels)
                .notes(unread.notes(".mibc"))
                .build();
        return Profile.of(header, records, List.of());
    }

    private void readMethod(Instructions in, String assemblies) {
        Named method = names.listed((int) in.take(Kind.TOKEN, "a method's token"), assemblies, in.place());
        KeyedCounts counts = entries.computeIfAbsent(method, unused -> new KeyedCounts());
        while (in.at(Kind.STRING)) {
            if (in.accept(InstrumentationData.START)) {
                runs = Math.max(runs, new InstrumentationData(in, names, unread, counts).read());
                continue;
            }
            if (Weights.read(in, names, counts)) {
                continue;
            }
            unread.add("sections that pgo does not know");
            in.advance();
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

    /** Replaces the keys in a record's histograms by their names. */
    private MethodProfile named(MethodProfile method) {
        return method.map(counts -> counts.map(
                count -> count, (site, seen) -> site.kind() == SiteKind.VALUE ? seen : seen.renamed(names::of)));
    }

    /** The runtime counts blocks or a few edges, and neither can be turned into the other without the code. */
    private static String dialect(List<MethodProfile> records) {
        Map<String, Integer> ways = new HashMap<>();
        for (MethodProfile method : records) {
            MethodShape shape = method.shape();
            if (shape.counterCount() > 0) {
                String way = !shape.blocksCounted() ? "edge" : shape.edges().isEmpty() ? "block" : "block and edge";
                ways.merge(way + " counts", 1, Integer::sum);
            }
        }
        int counted = ways.values().stream().mapToInt(Integer::intValue).sum();
        ways.values().removeIf(methods -> methods < MOST * counted);
        return String.join("", ways.keySet());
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

    private Instructions code(int token, ByteReader source) {
        ByteReader code = image.code(metadata.row(Table.METHOD_DEF, token, source));
        codeLeft -= code.size();
        if (codeLeft < 0) {
            throw source.fault("groups share their code, so that it is longer than the file");
        }
        return new Instructions(metadata, code);
    }
}
