package dev.pgo.interop.internal.prof;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.format.Head;
import dev.pgo.interop.internal.format.Input;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** pgo's own format, which holds all of any profile. */
public final class ProfFormat extends ProfileFormat {
    public static final String ENDING = ".prof";

    public ProfFormat() {
        super(ENDING, "pgo");
    }

    @Override
    public boolean recognises(Head head) {
        return ProfileReader.recognises(head.bytes());
    }

    @Override
    public @Nullable Header readHeader(Input input) {
        return input.seekable() ? reader(input).readHeader(input.file()) : null;
    }

    @Override
    public Profile read(Input input) throws IOException {
        ProfileReader reader = reader(input);
        return ContextSensitive.named(
                input.seekable() ? reader.read(input.file()) : reader.read(input.name(), input.in()));
    }

    @Override
    public boolean storesTime() {
        return true;
    }

    @Override
    public List<String> write(Profile profile, OutputStream out) throws IOException {
        ProfileWriter.write(profile, out);
        return List.of();
    }

    private static ProfileReader reader(Input input) {
        return input.readers().shared(ProfileReader.class, ProfileReader::new);
    }
}
