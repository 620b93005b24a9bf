package dev.pgo.format.internal.codec;

import com.google.protobuf.CodedInputStream;
import dev.pgo.format.internal.plumbing.CommandLines;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Toolchain;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code Header} message. */
public final class HeaderCodec {
    private static final int TOOLCHAIN = 1;
    private static final int DIALECT = 2;
    private static final int PRODUCER = 3;
    private static final int START = 4;
    private static final int END = 5;
    private static final int RUNS = 6;
    private static final int OLD_COMMAND_LINE = 7;
    private static final int LABELS = 8;
    private static final int PHASES = 9;
    private static final int INPUTS = 10;
    private static final int RECIPE = 11;
    private static final int NOTES = 12;
    private static final int MEMORY = 13;
    private static final int JDK = 14;
    private static final int SAMPLES = 15;
    private static final int SCALED_RUNS = 16;
    private static final int FACTS = 17;
    private static final int COMMAND = 18;

    private static final int TABLE_NAME = 1;
    private static final int TABLE_KEYS = 2;
    private static final int TABLE_VALUES = 3;

    private static final int LABEL_KEY = 1;
    private static final int LABEL_VALUE = 2;
    private static final int PHASE_NAME = 1;
    private static final int PHASE_BEGAN = 2;
    private static final int INPUT_NAME = 1;
    private static final int INPUT_WEIGHT = 2;
    private static final int INPUT_SHARE = 3;
    private static final int INPUT_TIME = 4;
    private static final int INPUT_RUNS = 5;

    private HeaderCodec() {}

    public static byte[] encode(Header header) throws IOException {
        MessageOutput out = new MessageOutput();
        out.string(TOOLCHAIN, header.toolchain().name());
        out.string(DIALECT, header.dialect());
        out.string(PRODUCER, header.producer());
        writeTime(out, START, header.start());
        writeTime(out, END, header.end());
        out.number(RUNS, header.runs());
        for (Map.Entry<String, String> label : header.labels().entrySet()) {
            MessageOutput nested = new MessageOutput();
            nested.string(LABEL_KEY, label.getKey());
            nested.string(LABEL_VALUE, label.getValue());
            out.message(LABELS, nested);
        }
        for (Header.Phase phase : header.phases()) {
            MessageOutput nested = new MessageOutput();
            nested.string(PHASE_NAME, phase.name());
            nested.number(PHASE_BEGAN, phase.began() ? 1 : 0);
            out.message(PHASES, nested);
        }
        for (Header.Input input : header.inputs()) {
            MessageOutput nested = new MessageOutput();
            nested.string(INPUT_NAME, input.name());
            nested.real(INPUT_WEIGHT, input.weight());
            nested.real(INPUT_SHARE, input.share());
            writeTime(nested, INPUT_TIME, input.time());
            nested.number(INPUT_RUNS, input.runs());
            out.message(INPUTS, nested);
        }
        out.string(RECIPE, header.recipe());
        out.strings(NOTES, header.notes());
        out.number(MEMORY, header.memory() ? 1 : 0);
        out.number(JDK, header.jdk() ? 1 : 0);
        out.number(SAMPLES, header.samples());
        out.real(SCALED_RUNS, header.scaledRuns());
        for (Map.Entry<String, Map<String, String>> table :
                header.facts().tables().entrySet()) {
            MessageOutput nested = new MessageOutput();
            nested.string(TABLE_NAME, table.getKey());
            nested.strings(TABLE_KEYS, table.getValue().keySet());
            nested.strings(TABLE_VALUES, table.getValue().values());
            out.message(FACTS, nested);
        }
        out.strings(COMMAND, header.command());
        return out.toBytes();
    }

    public static Header decode(MessageInput in) throws IOException {
        Map<String, String> labels = new HashMap<>();
        for (MessageInput label : in.messages(LABELS)) {
            labels.put(label.string(LABEL_KEY), label.string(LABEL_VALUE));
        }
        List<Header.Phase> phases = new ArrayList<>();
        for (MessageInput phase : in.messages(PHASES)) {
            phases.add(new Header.Phase(phase.string(PHASE_NAME), phase.number(PHASE_BEGAN, 0) != 0));
        }
        List<Header.Input> inputs = new ArrayList<>();
        for (MessageInput input : in.messages(INPUTS)) {
            inputs.add(new Header.Input(
                    input.string(INPUT_NAME),
                    Double.longBitsToDouble(input.number(INPUT_WEIGHT, 0)),
                    Double.longBitsToDouble(input.number(INPUT_SHARE, 0)),
                    readTime(input, INPUT_TIME),
                    input.number(INPUT_RUNS, 0)));
        }
        List<String> oldCommandLine = in.strings(OLD_COMMAND_LINE);
        return Header.builder(Toolchain.named(in.string(TOOLCHAIN)))
                .dialect(in.string(DIALECT))
                .producer(in.string(PRODUCER))
                .time(readTime(in, START), readTime(in, END))
                .runs(in.number(RUNS, 0))
                .command(oldCommandLine.isEmpty() ? in.strings(COMMAND) : CommandLines.summarize(oldCommandLine))
                .oldCommandLine(oldCommandLine)
                .labels(labels)
                .phases(phases)
                .inputs(inputs)
                .recipe(in.string(RECIPE))
                .notes(in.strings(NOTES))
                .memory(in.number(MEMORY, 0) != 0)
                .jdk(in.number(JDK, 0) != 0)
                .samples(in.number(SAMPLES, 0))
                .scaledRuns(Double.longBitsToDouble(in.number(SCALED_RUNS, 0)))
                .facts(readFacts(in))
                .build();
    }

    private static Facts readFacts(MessageInput in) throws IOException {
        Map<String, Map<String, String>> tables = new HashMap<>();
        for (MessageInput table : in.messages(FACTS)) {
            List<String> keys = table.strings(TABLE_KEYS);
            List<String> values = table.strings(TABLE_VALUES);
            if (keys.size() != values.size()) {
                throw new IllegalArgumentException("a table of facts has not one value for each key");
            }
            Map<String, String> entries = new LinkedHashMap<>(2 * keys.size());
            for (int i = 0; i < keys.size(); i++) {
                entries.put(keys.get(i), values.get(i));
            }
            tables.put(table.string(TABLE_NAME), entries);
        }
        return new Facts(tables);
    }

    private static void writeTime(MessageOutput out, int field, @Nullable Instant time) throws IOException {
        if (time != null) {
            out.coded().writeSInt64(field, time.toEpochMilli());
        }
    }

    private static @Nullable Instant readTime(MessageInput in, int field) {
        return in.hasNumber(field) ? Instant.ofEpochMilli(CodedInputStream.decodeZigZag64(in.number(field, 0))) : null;
    }
}
