package dev.pgo.collector;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Cuts the agent's argument into settings. A path or a label may hold commas, so a piece that follows one belongs to
 * it, unless it is an option or was evidently meant as one.
 */
final class OptionString {
    private static final int LONG_KEY = 6;

    private OptionString() {}

    /** Returns pairs of key and value. A key may be unknown. */
    static List<String[]> split(String text) {
        List<String[]> settings = new ArrayList<>();
        for (String piece : text.split(",", 0)) {
            int equals = piece.indexOf('=');
            String key =
                    (equals < 0 ? piece : piece.substring(0, equals)).strip().toLowerCase(Locale.ROOT);
            String[] previous = settings.isEmpty() ? null : settings.get(settings.size() - 1);
            if (previous != null && continues(previous, key)) {
                previous[1] += "," + piece;
            } else if (!piece.isBlank()) {
                settings.add(new String[] {key, equals < 0 ? "" : piece.substring(equals + 1)});
            }
        }
        return settings;
    }

    private static boolean continues(String[] previous, String key) {
        boolean isPath = previous[0].equals("output");
        if (!isPath && !previous[0].equals("label")) {
            return false;
        }
        if (isPath && (previous[1].toLowerCase(Locale.ROOT).endsWith(".prof") || previous[1].endsWith("/"))) {
            return key.contains("/");
        }
        for (String known : AgentOptions.KEYS) {
            if (isWithin(known.length() < LONG_KEY ? 1 : 2, key.startsWith("--") ? key.substring(2) : key, known)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether so many slips, each a letter added, dropped, changed or swapped, can turn a word into another. */
    private static boolean isWithin(int slips, String typed, String meant) {
        int same = 0;
        while (same < typed.length() && same < meant.length() && typed.charAt(same) == meant.charAt(same)) {
            same++;
        }
        String a = typed.substring(same);
        String b = meant.substring(same);
        if (a.isEmpty() || b.isEmpty() || slips == 0) {
            return a.length() + b.length() <= slips;
        }
        boolean swapped = a.length() > 1 && b.length() > 1 && a.charAt(0) == b.charAt(1) && a.charAt(1) == b.charAt(0);
        return isWithin(slips - 1, a.substring(1), b)
                || isWithin(slips - 1, a, b.substring(1))
                || isWithin(slips - 1, a.substring(1), b.substring(1))
                || (swapped && isWithin(slips - 1, a.substring(2), b.substring(2)));
    }
}
