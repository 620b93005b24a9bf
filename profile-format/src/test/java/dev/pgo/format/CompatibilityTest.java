package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import dev.pgo.format.Container.Frame;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.proto.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the reader to a stored file, and the writer to the code that protoc generates from the {@code .proto}. */
class CompatibilityTest {
    private final byte[] fixture;

    CompatibilityTest() throws IOException {
        try (InputStream in = CompatibilityTest.class.getResourceAsStream("/format-1.prof")) {
            fixture = in.readAllBytes();
        }
    }

    @Test
    void aFileOfFormat1OpensWhole() throws IOException {
        assertThat(Samples.read(fixture)).isEqualTo(Samples.everyFeatureOfFormat1());
    }

    @Test
    void protocsCodeWritesTheSameBytes() throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (Frame frame : Container.split(fixture)) {
            frames.add(new Frame(
                    frame.kind(),
                    parse(frame).toBuilder()
                            .setUnknownFields(UnknownFieldSet.getDefaultInstance())
                            .build()
                            .toByteArray()));
        }
        Wire.Header header = ((Wire.Header) parse(frames.get(0)))
                .toBuilder()
                        .clearOldCommandLine()
                        .addAllCommand(Samples.everyFeatureOfFormat1().header().command())
                        .build();
        frames.set(0, new Frame(1, header.toByteArray()));

        assertThat(Container.join(1, 2, frames)).isEqualTo(Samples.bytes(Samples.everyFeatureOfFormat1()));
        assertThat(frames.stream().filter(frame -> frame.kind() == 2)).hasSizeGreaterThan(1);
    }

    /** The first chunk starts with the two schemas of {@code Cart.total}: the one with two blocks, then that with five. */
    @Test
    void fieldsMeanWhatTheProtoSays() throws IOException {
        List<Frame> frames = Container.split(fixture);
        Wire.Header header = (Wire.Header) parse(frames.get(0));
        Wire.Shapes shapes = (Wire.Shapes) parse(frames.get(1));
        Wire.Counts startup = (Wire.Counts) parse(frames.get(2));

        assertThat(Instant.ofEpochMilli(header.getStartMillis())).isEqualTo("2026-03-01T10:00:00.250Z");
        assertThat(header.getInputs(1).getShare()).isEqualTo(0.75);
        assertThat(header.getInputs(1).hasTimeMillis()).isFalse();
        assertThat(shapes.getNames().toStringUtf8()).startsWith("com.acme.Cart.total(Ljava/util/List;)Jf0");
        assertThat(shapes.getNameSharedList()).startsWith(0, 38, 0, 1);
        assertThat(shapes.getTraitsList()).startsWith(0, 3, 6);
        assertThat(shapes.getBlockOffsetList()).containsExactly(-1L, 6L, 0L, 7L, 33L, 7L, 1L);
        assertThat(shapes.getBlockLineList()).containsExactly(0L, 0L, 10L, 2L, -3L, -9L, 14L);
        assertThat(shapes.getBlockTraitsList()).containsExactly(0, 0, 4, 6, 3, 8, 10);
        assertThat(shapes.getEdgeFromList()).containsExactly(0, 0, 0, 1, 0, 1);
        assertThat(shapes.getEdgeToList()).containsExactly(1L, 1L, 3L, -1L, 3L, 1L);
        assertThat(shapes.getSiteTraitsList()).containsExactly(10, 1, 12, 16);
        assertThat(shapes.getSiteBlockList()).containsExactly(0, 2, 5, 3);
        assertThat(startup.getCountsList()).startsWith(5L, 2L, 12L, 11L);
        assertThat(startup.getSiteSizeList()).containsExactly(1, 2, 1, 0);
        assertThat(startup.getValueBytesList()).containsExactly(0L, 0L, 0L, 40L);
    }

    @Test
    void theModelsEnumsAreInTheProtosOrder() {
        assertThat(Arrays.toString(Wire.Exit.values()))
                .isEqualTo(Arrays.toString(Block.Exit.values()).replace("]", ", UNRECOGNIZED]"));
        assertThat(Arrays.toString(Wire.SiteKind.values()))
                .isEqualTo(Arrays.toString(SiteKind.values()).replace("]", ", UNRECOGNIZED]"));
    }

    @Test
    void aNewerMinorVersionMayAddFramesAndFields() throws IOException {
        UnknownFieldSet added = UnknownFieldSet.newBuilder()
                .addField(99, UnknownFieldSet.Field.newBuilder().addVarint(7).build())
                .build();
        List<Frame> frames = new ArrayList<>();
        for (Frame frame : Container.split(fixture)) {
            frames.add(new Frame(
                    frame.kind(),
                    parse(frame).toBuilder().setUnknownFields(added).build().toByteArray()));
            frames.add(new Frame(77, new byte[] {1, 2, 3}));
        }

        assertThat(Samples.read(Container.join(1, 9, frames))).isEqualTo(Samples.everyFeatureOfFormat1());
    }

    /** The second of the fixture's four sites, the receiver site of {@code Cart.total}, gets a kind of the future. */
    @Test
    void aSiteOfAnUnknownKindIsPassedOverWithANote() throws IOException {
        List<Frame> frames = Container.split(fixture);
        Wire.Shapes shapes = (Wire.Shapes) parse(frames.get(1));
        frames.set(
                1,
                new Frame(
                        2, shapes.toBuilder().setSiteTraits(1, 40 << 2).build().toByteArray()));

        Profile read = Samples.read(Container.join(1, 9, frames));

        Profile whole = Samples.everyFeatureOfFormat1();
        MethodProfile total = whole.methods().get(1);
        assertThat(read.methods().get(1).shape().sites())
                .isEqualTo(total.shape().sites().subList(1, 3));
        assertThat(read.methods().get(1).counts().sites())
                .isEqualTo(total.counts().sites().subList(1, 3));
        assertThat(read.methods().get(0)).isEqualTo(whole.methods().get(0));
        assertThat(read.total()).isEqualTo(whole.total());
        assertThat(read.header().notes()).last().asString().endsWith("were passed over: 1.");
    }

    @Test
    void whatFormat11AddsMeansWhatTheProtoSays() throws IOException {
        Header header = Header.builder(Toolchain.GO)
                .jdk(true)
                .samples(220)
                .scaledRuns(1.5)
                .facts(Facts.NONE.with("t", Map.of("b", "2", "a", "1")))
                .build();
        List<Block> blocks = List.of(
                new Block(0, 0, 0, 0, Block.Exit.UNKNOWN, false, 0, 0, 3, -5, null),
                new Block(4, 4, 0, 0, Block.Exit.UNKNOWN, false, 0, 0, 1, 6, null));
        MethodShape shape = new MethodShape("m", 1, "", false, true, blocks, List.of(), List.of(), List.of(), 9);
        Profile profile = Profile.of(header, List.of(new MethodProfile(Counts.zero(shape))), List.of());

        List<Frame> frames = Container.split(Samples.bytes(profile));

        assertThat(parse(frames.get(0)))
                .isEqualTo(Wire.Header.newBuilder()
                        .setToolchain("go")
                        .setRuns(1)
                        .setJdk(true)
                        .setSamples(220)
                        .setScaledRuns(1.5)
                        .addFacts(Wire.Table.newBuilder()
                                .setName("t")
                                .addAllKeys(List.of("a", "b"))
                                .addAllValues(List.of("1", "2")))
                        .build());
        Wire.Shapes shapes = (Wire.Shapes) parse(frames.get(1));
        assertThat(shapes.getSizeList()).containsExactly(9);
        assertThat(shapes.getBlockInstructionsList()).containsExactly(3, 1);
        assertThat(shapes.getBlockVariablesList()).containsExactly(-5, 6);
    }

    private static Message parse(Frame frame) throws IOException {
        return switch (frame.kind()) {
            case 1 -> Wire.Header.parseFrom(frame.payload());
            case 2 -> Wire.Shapes.parseFrom(frame.payload());
            case 3 -> Wire.Counts.parseFrom(frame.payload());
            default -> Wire.Skipped.parseFrom(frame.payload());
        };
    }
}
