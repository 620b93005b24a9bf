package dev.pgo.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.derived.Dispatch;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallGraphTest {
    private static final Map<String, String> TYPES = Map.of(
            "a.Base", "java.lang.Object a.Named",
            "a.Sub", "a.Base a.Loud",
            "a.Own", "a.Base",
            "a.Named", "java.lang.Object",
            "a.Loud", "java.lang.Object a.Named",
            "a.Items", "java.util.ArrayList",
            "a.Ring", "a.Ring");

    private static MethodProfile method(String name, long entries, String... calls) {
        return method(name, entries, List.of(), List.of(), calls);
    }

    private static MethodProfile method(
            String name, long entries, List<Site> sites, List<Histogram> seen, String... calls) {
        List<Call> made = Arrays.stream(calls).map(call -> new Call(0, call, 0)).toList();
        MethodShape shape =
                new MethodShape(name, 1, "", true, true, MethodShape.plainBlocks(1), List.of(), made, sites);
        return new MethodProfile(Counts.of(shape, new long[] {entries, entries}, seen));
    }

    private static MethodProfile virtual(String name, String target, Value... types) {
        Histogram seen = new Histogram(List.of(types), 0);
        Site site = new Site(SiteKind.RECEIVER, 0, 4, 0, 12, target, false, false);
        return method(name, seen.total(), List.of(site), List.of(seen), target);
    }

    private static Profile profile(Map<String, String> types, MethodProfile... methods) {
        Header plain = Header.builder(Toolchain.JVM).build();
        Header header = plain.toBuilder()
                .facts(plain.facts().with(Facts.SUPERTYPES, types))
                .build();
        return Profile.of(header, List.of(methods), List.of());
    }

    private static List<String> edges(Profile profile) {
        return CallGraph.of(profile).edges().stream().map(CallEdge::toString).toList();
    }

    @Test
    void resolvesOverridesInheritedAndDefaultMethods() {
        Dispatch dispatch = Dispatch.of(profile(
                TYPES,
                method("a.Base.run()V", 0),
                method("a.Own.run()V", 0),
                method("a.Named.name()V", 0),
                method("a.Loud.name()V", 0)));

        assertThat(dispatch.resolve("a.Own", "a.Base.run()V")).contains("a.Own.run()V");
        assertThat(dispatch.resolve("a.Sub", "a.Base.run()V")).contains("a.Base.run()V");
        assertThat(dispatch.resolve("a.Own", "a.Named.name()V")).contains("a.Named.name()V");
        assertThat(dispatch.resolve("a.Sub", "a.Named.name()V")).contains("a.Loud.name()V");
        assertThat(dispatch.resolve("a.Sub", "a.Base.hashCode()I")).contains("java.lang.Object.hashCode()I");
        assertThat(dispatch.resolve("a.Sub.run()V")).contains("a.Base.run()V");
        assertThat(dispatch.resolve("a.Items", "java.util.List.size()I")).isEmpty();
        assertThat(dispatch.resolve("a.Ring", "a.Base.run()V")).isEmpty();
        assertThat(dispatch.resolve("Some.Type", "")).isEmpty();
    }

    @Test
    void addsUpTypesThatRunOneMethodAndGuessesOnlyWithoutSupertypes() {
        MethodProfile[] methods = {
            virtual("a.M.go()V", "a.Base.run()V", new Value("a.Base", 5), new Value("a.Sub", 4), new Value("a.Own", 1)),
            method("a.Base.run()V", 9),
            method("a.Own.run()V", 1)
        };

        assertThat(edges(profile(TYPES, methods)))
                .containsExactly("a.M.go()V -> a.Base.run()V 9", "a.M.go()V -> a.Own.run()V 1");
        assertThat(edges(profile(Map.of(), methods)))
                .containsExactly("a.M.go()V -> a.Base.run()V ~9", "a.M.go()V -> a.Own.run()V 1");
    }

    @Test
    void holdsStaticCallsToTheEntriesOfTheirCallee() {
        Profile profile = profile(
                TYPES,
                method("a.M.go()V", 10, "a.M.throwing()V", "a.M.after()V", "a.M.never()V"),
                method("a.M.throwing()V", 10),
                method("a.M.after()V", 7),
                method("a.M.never()V", 0));

        assertThat(edges(profile)).containsExactly("a.M.go()V -> a.M.throwing()V 10", "a.M.go()V -> a.M.after()V ~7");
    }

    @Test
    void givesALambdaToItsCallersAndTheRestToItsMaker() {
        String body = "a.M.lambda$go$0()V";
        Profile profile = profile(
                TYPES,
                method("a.M.go()V", 1, body),
                virtual("a.M.each()V", "java.lang.Runnable.run()V", new Value("a.M$$Lambda:" + body, 30)),
                method(body, 100));

        assertThat(edges(profile)).containsExactly("a.M.go()V -> " + body + " 70", "a.M.each()V -> " + body + " 30");
        assertThat(CallGraph.of(profile).callers(body))
                .extracting(CallEdge::kind)
                .containsExactly(CallEdge.Kind.CALLBACK, CallEdge.Kind.VIRTUAL);
    }

    @Test
    void takesRecordedEdgesAsTheyStandAndScalesSampledTargets() {
        Histogram seen = new Histogram(List.of(new Value("f", 6), new Value("g", 2)), 0);
        Site sampled = new Site(SiteKind.CALL_TARGET, 3, 3, 0, 0, "", false, true);

        assertThat(edges(profile(Map.of(), method("main", 400, List.of(Site.at(SiteKind.CALL, 3)), List.of(seen)))))
                .containsExactly("main -> f 6", "main -> g 2");
        assertThat(edges(profile(Map.of(), method("main", 400, List.of(sampled), List.of(seen)))))
                .containsExactly("main -> f ~300", "main -> g ~100");
    }
}
