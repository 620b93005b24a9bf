package dev.pgo.report.internal.text;

import dev.pgo.report.internal.document.Tone;

/** Terminal colours, or none. */
record Colours(boolean on) {
    String paint(String text, Tone tone) {
        return switch (tone) {
            case PLAIN -> text;
            case GOOD -> code("32", text);
            case NOTABLE -> code("33", text);
            case BAD -> code("31", text);
            case QUIET -> code("2", text);
        };
    }

    String bold(String text) {
        return code("1", text);
    }

    private String code(String code, String text) {
        return on && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
