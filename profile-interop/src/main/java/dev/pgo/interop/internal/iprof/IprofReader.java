package dev.pgo.interop.internal.iprof;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.bytes.Text;
import dev.pgo.interop.internal.format.Unread;
import dev.pgo.interop.internal.iprof.JsonInput.Place;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Streams an {@code .iprof}, with its fields in any order. Memory follows the places counted, not their contexts. */
final class IprofReader {
    private static final Pattern FIELD =
            Pattern.compile("\"(types|[a-zA-Z]{1,20}Profiles)\"\\s*:\\s*\\[|\"signature\"\\s*:\\s*\\[");
    private static final Pattern VERSION = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})(\\.\\d+)?");
    private static final Pattern FRAME = Pattern.compile("(\\d{1,18}):(-?\\d{1,9})(?:<(?!\\z)|\\z)");

    private final String name;
    private final JsonInput json;
    private final Symbols symbols;
    private final Tally tally = new Tally();
    private final Unread unread = new Unread();

    private record Frame(long method, int bci) {}

    private interface Item {
        void read(Place place) throws IOException;
    }

    private IprofReader(String name, JsonInput json) {
        this.name = name;
        this.json = json;
        this.symbols = new Symbols(json);
    }

    /** Returns whether some JSON has a field that only an {@code .iprof} would. */
    static boolean hasFields(String json) {
        return FIELD.matcher(json).find();
    }

    static Profile read(String name, Reader in) throws IOException {
        JsonInput json = new JsonInput(name, in);
        try {
            return new IprofReader(name, json).profile();
        } catch (JsonProcessingException e) {
            throw json.fault(e);
        }
    }

    private Profile profile() throws IOException {
        String version = "";
        List<String> missing = new ArrayList<>(List.of("version", "types", "methods"));
        json.beginObject();
        while (json.nextField()) {
            String field = json.field();
            missing.remove(field);
            switch (field) {
                case "version" -> version = checked(json.string());
                case "types" -> list(field, symbols::readType);
                case "methods" -> list(field, symbols::readMethod);
                default -> other(field);
            }
        }
        if (!missing.isEmpty()) {
            throw json.fault("this JSON is not an .iprof: it has no \"" + missing.get(0) + "\"");
        }
        NameBudget budget = new NameBudget(json.end());
        symbols.checkUses();
        Header header = Header.builder(Toolchain.GRAALVM)
                .producer("GraalVM (.iprof " + version + ")")
                .notes(unread.notes(".iprof"))
                .build();
        return Profile.of(header, tally.methods(symbols, budget), List.of());
    }

    /** A newer minor version only adds fields, so it is read. */
    private String checked(String version) {
        Matcher parts = VERSION.matcher(version);
        if (!parts.matches()) {
            throw json.fault(Text.quote(version) + " is not a version number");
        }
        int major = Integer.parseInt(parts.group(1));
        if (major > 1 || (major == 0 && Integer.parseInt(parts.group(2)) < 4)) {
            throw new ProfileException(
                    name + ": .iprof version " + version + " is " + (major > 1 ? "newer" : "older")
                            + " than pgo reads (0.4 to 1.1)",
                    major > 1 ? "Upgrade pgo." : "Collect the profile with a newer GraalVM.");
        }
        return version;
    }

    private void other(String field) throws IOException {
        Optional<Section> section = Section.of(field);
        if (section.isPresent()) {
            list(field, place -> item(section.get(), place));
        } else {
            json.skip();
            unread.add("fields that pgo does not know");
        }
    }

    private void list(String field, Item item) throws IOException {
        json.beginList();
        for (int i = 0; json.nextObject(); i++) {
            item.read(json.place(field, i));
        }
    }

    private void item(Section section, Place place) throws IOException {
        String context = null;
        long[] records = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "ctx" -> context = json.string();
                case "records" -> records = json.numbers();
                default -> json.skip();
            }
        }
        if (context == null || records == null) {
            throw json.fault(place, "it has no " + (context == null ? "ctx" : "records"));
        }
        check(section, records, place);
        if (section == Section.MONITORS) {
            // Their context is a dummy, 0:0.
            unread.add("its monitor profiles");
            return;
        }
        List<Frame> frames = frames(context, place);
        Frame at = frames.get(0);
        if (frames.size() > 1 && section != Section.SAMPLES) {
            unread.add("its calling contexts: counts are summed over them");
        }
        switch (section) {
            case CALL_COUNTS -> tally.addEntries(at.method, records[0]);
            case CONDITIONALS -> tally.addBranches(at.method, at.bci, records);
            case VIRTUAL_INVOKES -> tally.addReceivers(at.method, at.bci, records);
            case INSTANCE_OFS -> unread.add("its instanceof profiles");
            default -> unread.add("its sampled stacks");
        }
    }

    private void check(Section section, long[] records, Place place) {
        if (section.width == 1 ? records.length != 1 : records.length % section.width != 0) {
            throw json.fault(
                    place, "the records must be " + section.layout + ", not " + Text.count(records.length, "number"));
        }
        for (int i = 0; i < records.length; i += section.width) {
            long count = records[i + section.width - 1];
            if (count < 0) {
                throw json.fault(place, "the count " + count + " is negative");
            }
            if (section.width == 2) {
                symbols.useType(records[i], place);
            } else if (section == Section.CONDITIONALS && records[i] != (int) records[i]) {
                throw json.fault(place, "the bci " + records[i] + " is out of range");
            }
        }
    }

    private List<Frame> frames(String context, Place place) {
        List<Frame> frames = new ArrayList<>();
        Matcher frame = FRAME.matcher(context);
        for (int at = 0; at == 0 || at < context.length(); at = frame.end()) {
            if (!frame.region(at, context.length()).lookingAt()) {
                throw json.fault(place, "the ctx " + Text.quote(context) + " is not METHOD:BCI<CALLER:BCI...");
            }
            long method = Long.parseLong(frame.group(1));
            symbols.useMethod(method, place);
            frames.add(new Frame(method, Integer.parseInt(frame.group(2))));
        }
        return frames;
    }
}
