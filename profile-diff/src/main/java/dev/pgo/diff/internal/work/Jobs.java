package dev.pgo.diff.internal.work;

import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import java.util.List;
import java.util.Set;

/** Tells from two headers whether the runs did the same job on two builds. */
public final class Jobs {
    private static final Set<String> BEFORE_CODE =
            Set.of("-cp", "-classpath", "--class-path", "-jar", "-p", "--module-path");

    private Jobs() {}

    public static boolean same(Header a, Header b) {
        if (isExcerpt(a) || isExcerpt(b)) {
            return false;
        }
        List<String> first = a.command();
        List<String> second = b.command();
        if (first.isEmpty() || first.size() != second.size() || !a.phases().equals(b.phases())) {
            return false;
        }
        for (int i = 0; i < first.size(); i++) {
            boolean isCode = i > 0 && BEFORE_CODE.contains(first.get(i - 1));
            if (!isCode && !withoutFolders(first.get(i)).equals(withoutFolders(second.get(i)))) {
                return false;
            }
        }
        return true;
    }

    /** The work in a stretch of time follows the traffic, whatever the command. */
    static boolean isExcerpt(Header header) {
        return !header.facts().table(Facts.EXCERPT).isEmpty();
    }

    private static String withoutFolders(String argument) {
        return argument.substring(Math.max(argument.lastIndexOf('/'), argument.lastIndexOf('\\')) + 1);
    }
}
