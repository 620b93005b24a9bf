package dev.pgo.report.internal.html;

import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Block.Exit;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Profiles whose figures can be worked out by hand, and their pages. */
final class Examples {
    private Examples() {}

    /** An if on line 3 with sides on lines 4 and 6, and a return on line 8. Its counts add up to three times its entries. */
    static MethodProfile method(String name, long toLine4, long toLine6, Value... receivers) {
        return new MethodProfile(counts(name, SiteKind.RECEIVER, toLine4, toLine6, receivers));
    }

    /** The same method, with one site of any kind on line 8. */
    static Counts counts(String name, SiteKind kind, long toLine4, long toLine6, Value... values) {
        List<Block> blocks = List.of(
                block(0, 3, Exit.BRANCH), block(10, 4, Exit.NEXT), block(20, 6, Exit.NEXT), block(30, 8, Exit.RETURN));
        List<Edge> edges = List.of(new Edge(0, 1), new Edge(0, 2), new Edge(1, 3), new Edge(2, 3));
        Site site = new Site(kind, 0, 31, 3, 8, "shop.Item.price()J", false, false);
        MethodShape shape = new MethodShape(name, 1, "Cart.java", true, true, blocks, edges, List.of(), List.of(site));
        long entries = toLine4 + toLine6;
        long[] numbers = {entries, entries, toLine4, toLine6, entries, toLine4, toLine6, toLine4, toLine6};
        return Counts.of(shape, numbers, List.of(new Histogram(List.of(values), 0)));
    }

    /** A block whose content, for the aligner, is told by its line. */
    static Block block(int offset, int line, Exit exit) {
        return Block.of(offset, offset + 5, line, line, exit, 1000 + line);
    }

    static Header.Builder header() {
        return Header.builder(Toolchain.JVM);
    }

    static ProfileSource run(String name, MethodProfile... methods) {
        return run(name, header(), List.of(methods));
    }

    static ProfileSource run(String name, Header.Builder header, List<MethodProfile> methods) {
        return ProfileSource.of(name, Profile.of(header.build(), methods, List.of()));
    }

    static String diffPage(ProfileSource a, ProfileSource b, Path... sources) throws IOException {
        return diffPage(SetComparison.of(a.name(), List.of(a), b.name(), List.of(b)), sources);
    }

    static String diffPage(SetComparison comparison, Path... sources) throws IOException {
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML).sources(List.of(sources)).diff(comparison, html);
        return html.toString();
    }

    /** Compares two LLVM profiles in which {@code caller} has {@code callee} inlined at line 4 with A, and not with B. */
    static SetComparison withLogs(String caller, String callee, Path folder) throws IOException {
        String remark = """
                --- !%s
                Pass:            inline
                DebugLoc:        { File: cart.c, Line: 4, Column: 3 }
                Function:        CALLER
                Hotness:         900
                Args:
                  - String:          ''''
                  - Callee:          CALLEE
                  - String:          ''' %s into '''
                  - Caller:          CALLER
                  - String:          ''''
                ...
                """.replace("CALLER", caller).replace("CALLEE", callee);
        Path logA = Files.writeString(folder.resolve("a.opt.yaml"), remark.formatted("Passed", "inlined"));
        Path logB = Files.writeString(folder.resolve("b.opt.yaml"), remark.formatted("Missed", "not inlined"));
        List<ProfileSource> runs = List.of(
                run("a", Header.builder(Toolchain.LLVM), List.of(method(caller, 900, 100), method(callee, 900, 0))));
        return SetComparison.of("a", runs, "b", runs).withDecisions(logA, logB);
    }

    static String showPage(ProfileSource run) throws IOException {
        return showPage(new Summarizer().summarize(List.of(run)));
    }

    static String showPage(ProfileSummary summary) throws IOException {
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML).show(summary, html);
        return html.toString();
    }

    static String stabilityPage(List<ProfileSource> runs) throws IOException {
        StringWriter html = new StringWriter();
        Reports.as(Format.HTML)
                .stability(Stability.of(runs), BlendForecast.of(runs).orElse(null), html);
        return html.toString();
    }
}
