package dev.pgo.report.internal.json;

import dev.pgo.format.model.Header;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that say where a profile came from, in {@code show} and on each side of {@code diff}. */
record HeaderJson(
        String toolchain,
        String dialect,
        String producer,
        long runs,
        @Nullable Instant time,
        @Nullable Instant endTime,
        List<String> command,
        Map<String, String> labels,
        List<String> phases,
        List<String> notes,
        String recipe,
        List<Input> inputs)
        implements Json.Inline {
    record Input(
            String file,
            double weight,
            double share,
            @Nullable Instant time,
            long runs) {}

    /** Only a file's own report may repeat the whole command line that an older file holds. */
    static HeaderJson withOldCommandLine(Header header) {
        return header.oldCommandLine().isEmpty()
                ? of(header)
                : of(header.toBuilder().command(header.oldCommandLine()).build());
    }

    static HeaderJson of(Header header) {
        return new HeaderJson(
                header.toolchain().name(),
                header.dialect(),
                header.producer(),
                header.runs(),
                header.start(),
                header.end(),
                header.command(),
                header.labels(),
                header.phases().stream()
                        .filter(Header.Phase::began)
                        .map(Header.Phase::name)
                        .toList(),
                header.notes(),
                header.recipe(),
                Json.each(
                        header.inputs(),
                        input -> new Input(input.name(), input.weight(), input.share(), input.time(), input.runs())));
    }
}
