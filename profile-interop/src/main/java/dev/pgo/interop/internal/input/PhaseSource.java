package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One phase of another source, or the {@code plain} or the {@code cs} (context-sensitive) records of an LLVM one. */
public record PhaseSource(ProfileSource whole, String phase) implements ProfileSource {
    @Override
    public Optional<Path> file() {
        return whole.file();
    }

    @Override
    public String name() {
        return whole.name() + "#" + phase;
    }

    @Override
    public Header header() {
        return narrowed(whole.header());
    }

    @Override
    public Header datedHeader() {
        return narrowed(whole.datedHeader());
    }

    private Header narrowed(Header header) {
        if (isPart(header)) {
            return header;
        }
        return header.toBuilder().phases(List.of(find(header))).build();
    }

    @Override
    public Profile read() {
        Profile profile = whole.read();
        if (isPart(profile.header())) {
            boolean wanted = phase.equalsIgnoreCase("cs");
            return profile.filter(method -> ContextSensitive.is(method.shape()) == wanted);
        }
        return profile.phase(find(profile.header()).name()).orElseThrow();
    }

    private boolean isPart(Header header) {
        return header.toolchain().has(Toolchain.Trait.CONTEXT_SENSITIVE_RECORDS)
                && header.phases().isEmpty()
                && (phase.equalsIgnoreCase("plain") || phase.equalsIgnoreCase("cs"));
    }

    private Header.Phase find(Header header) {
        if (header.phases().isEmpty()) {
            throw new ProfileException(
                    whole.name() + ": there is no phase '" + phase + "': the profile has no phases",
                    "Leave out #" + phase + ", or collect with --warmup or --phase.");
        }
        List<Header.Phase> found = header.phases().stream()
                .filter(each -> each.name().equals(phase))
                .toList();
        if (found.isEmpty()) {
            found = header.phases().stream()
                    .filter(each -> each.name().equalsIgnoreCase(phase))
                    .toList();
        }
        if (found.size() != 1) {
            List<String> names = header.phases().stream()
                    .map(each -> each.name() + (each.began() ? "" : " (never began)"))
                    .toList();
            throw new ProfileException(
                    whole.name() + ": there is no phase '" + phase + "'",
                    "Choose one of: " + String.join(", ", names) + ".");
        }
        if (!found.get(0).began()) {
            throw new ProfileException(
                    whole.name() + ": phase '" + phase + "' never began: the run ended before it",
                    "Collect a longer run, or check the --warmup or --phase that starts it.");
        }
        return found.get(0);
    }
}
