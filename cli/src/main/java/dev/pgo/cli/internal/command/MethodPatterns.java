package dev.pgo.cli.internal.command;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.Glob;
import java.util.Map;

/** Lets users name a JVM method by copying it from a report, which shows it as source would. */
final class MethodPatterns {
    private static final String INITIALISER = " static {}";
    private static final String NEW = "new ";
    private static final Map<String, String> PRIMITIVES = Map.of(
            "boolean", "Z", "byte", "B", "char", "C", "short", "S", "int", "I", "long", "J", "float", "F", "double",
            "D");

    private MethodPatterns() {}

    /** Returns the pattern for the names in a profile. Those of .NET and C++ end in their parameters as they are. */
    static Glob glob(String typed, ProfileSource profile) {
        String translated = toJvm(typed.strip());
        if (translated.equals(typed.strip())) {
            return new Glob(translated);
        }
        String toolchain = profile.header().toolchain();
        return new Glob(toolchain.equals(Toolchain.JVM) || toolchain.equals(Toolchain.GRAALVM) ? translated : typed);
    }

    private static String toJvm(String typed) {
        if (typed.endsWith(INITIALISER)) {
            return typed.substring(0, typed.length() - INITIALISER.length()) + ".<clinit>";
        }
        int open = typed.endsWith(")") ? typed.lastIndexOf('(') : -1;
        String name = open < 0 ? typed : typed.substring(0, open);
        if (name.startsWith(NEW)) {
            name = name.substring(NEW.length()) + ".<init>";
        }
        if (open < 0 || typed.endsWith("(..)")) {
            return name;
        }
        StringBuilder pattern = new StringBuilder(name).append('(');
        for (String parameter : typed.substring(open + 1, typed.length() - 1).split(",", -1)) {
            pattern.append(descriptor(parameter.strip()));
        }
        return pattern.append(")*").toString();
    }

    private static String descriptor(String type) {
        String element = type.replace("[]", "");
        String dimensions = "[".repeat((type.length() - element.length()) / 2);
        if (element.isEmpty() || element.equals("*")) {
            return element;
        }
        return dimensions + PRIMITIVES.getOrDefault(element, "L*" + element.replace('.', '/') + ";");
    }
}
