package dev.pgo.merge;

import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.merge;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import java.util.List;
import org.junit.jupiter.api.Test;

class MixedInputsTest {
    @Test
    void warnsOfAFolderThatMixesCommandsOrBuilds() {
        MethodProfile edited =
                new MethodProfile(Counts.of(MethodShape.ofCounters("f", 2, 1, List.of()), new long[] {1}, List.of()));
        ProfileSource web = source("runs/a", header().command(List.of("web")), method("f", 1));
        ProfileSource batch = source("runs/b", header().command(List.of("batch")), edited);

        assertThat(merge(new MergeOptions(), web, batch).warnings())
                .extracting(MergeWarning::kind)
                .containsExactly(MergeWarning.Kind.MIXED_COMMANDS, MergeWarning.Kind.MIXED_BUILDS);
        assertThat(merge(new MergeOptions(), web, source("other/b", header().command(List.of("batch")), method("f", 1)))
                        .warnings())
                .isEmpty();
    }
}
