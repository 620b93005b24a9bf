package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions.Observation.Kind;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what Go's compiler prints. {@code -m} says what it did at a place, and {@code -d=pgodebug=1} says beforehand in
 * which function that is and what the callee costs. The second alone proves nothing: costing a function prints it too.
 */
final class GoRemarks {
    /** How many places are remembered. The lines about one call all come while its function is compiled. */
    private static final int PLACES = 50_000;

    private static final String PLACE = "(.+?):(\\d{1,9}):(\\d{1,9})";
    private static final Pattern DONE = Pattern.compile(
            PLACE + ": (?:inlining call to|(PGO devirtualizing \\w+ call .+) to) (.+?)(?: with score -?\\d+)?");
    private static final Pattern BUDGET =
            Pattern.compile("hot-\\w+ check (dis)?allows inlining for call (.+?) \\((cost \\d+)\\) at " + PLACE
                    + " in (?:big )?function (.+)");

    private final Consumer<Remark> into;
    private final Map<String, Remark> allowed = recent();
    private final Map<String, Boolean> inlined = recent();
    private String pkg = "";
    private boolean found;

    private GoRemarks(Consumer<Remark> into) {
        this.into = into;
    }

    static void read(Path log, Consumer<Remark> into) {
        GoRemarks reader = new GoRemarks(into);
        for (Path file : LogFiles.find(log, ".log", ".txt")) {
            LogFiles.forEachLine(file, reader::line);
        }
        if (!reader.found) {
            throw new ProfileException(
                    log + ": it has none of the Go compiler's lines on inlining",
                    "Record them with go build -pgo=PROFILE -gcflags='all=-m -d=pgodebug=1' 2> LOG.");
        }
    }

    private void line(String line) {
        if (line.startsWith("# ")) {
            pkg = line.substring(2).strip();
            allowed.clear();
            inlined.clear();
        } else if (line.startsWith("hot-b")) {
            budget(BUDGET.matcher(line.strip()));
        } else if (line.contains(": inlining call to ") || line.contains(": PGO devirtualizing ")) {
            done(DONE.matcher(line.strip()));
        } else {
            found |= line.contains(": can inline ");
        }
    }

    private void budget(Matcher line) {
        if (line.matches()) {
            boolean allows = line.group(1) == null;
            String reason = "hot call, " + line.group(3) + (allows ? "" : ", but the caller is too big");
            Remark remark = remark(Kind.INLINE, line.group(7), asInlined(line.group(2)), line, 4, allows, reason);
            if (allows) {
                allowed.putIfAbsent(place(line, 4), remark);
            } else {
                into.accept(remark);
            }
        }
    }

    private void done(Matcher line) {
        if (!line.matches()) {
            return;
        }
        found = true;
        String place = place(line, 1);
        if (line.group(4) != null) {
            String reason = line.group(4).substring("PGO devirtualizing ".length());
            into.accept(remark(Kind.DEVIRTUALIZE, "", line.group(5), line, 1, true, reason));
        } else if (inlined.put(place, true) == null) {
            // Later lines at this place are calls inside the inlined code, which follow from this one.
            Remark hot = allowed.remove(place);
            String caller = hot == null ? "" : hot.caller();
            into.accept(remark(
                    Kind.INLINE, caller, line.group(5), line, 1, true, hot == null ? "small enough" : hot.reason()));
        }
    }

    /** Returns a function as {@code -m} names it: with its package's last part, or bare within that package. */
    private String asInlined(String function) {
        String own = function.startsWith("main.") ? "main." : pkg + '.';
        return function.startsWith(own) ? function.substring(own.length()) : LogFiles.baseName(function);
    }

    private static String place(Matcher line, int group) {
        return LogFiles.baseName(line.group(group)) + ':' + line.group(group + 1) + ':' + line.group(group + 2);
    }

    private Remark remark(Kind kind, String caller, String callee, Matcher line, int at, boolean done, String reason) {
        String file = (pkg.isEmpty() ? "" : pkg + '/') + LogFiles.baseName(line.group(at));
        int row = Integer.parseInt(line.group(at + 1));
        return new Remark(
                kind, caller, callee, file, row, Integer.parseInt(line.group(at + 2)), 0, done, reason, Double.NaN);
    }

    private static <V> Map<String, V> recent() {
        return new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, V> eldest) {
                return size() > PLACES;
            }
        };
    }
}
