package dev.pgo.cli.internal.console;

/**
 * What the standard streams are attached to. Java cannot ask that of one stream alone, so the launcher asks and sets
 * {@code pgo.stdout.columns} and {@code pgo.stderr.columns} for the streams that are terminals.
 */
public final class Terminal {
    private static final int DEFAULT_COLUMNS = 100;

    /** Standard output. */
    public static final Terminal OUT = new Terminal("pgo.stdout.columns");

    /** Standard error. */
    public static final Terminal ERR = new Terminal("pgo.stderr.columns");

    private final String property;

    private Terminal(String property) {
        this.property = property;
    }

    /** Returns whether the stream is a terminal that can move its cursor. */
    public boolean isInteractive() {
        return System.getProperty(property) != null && !"dumb".equals(System.getenv("TERM"));
    }

    /** Returns whether to colour the stream. */
    public boolean hasColour() {
        String noColour = System.getenv("NO_COLOR");
        return isInteractive() && (noColour == null || noColour.isEmpty());
    }

    /** Returns the width to fit: {@code COLUMNS}, or else the terminal's own, or else 100. */
    public int columns() {
        for (String width : new String[] {System.getenv("COLUMNS"), System.getProperty(property)}) {
            if (width != null && width.matches("[1-9][0-9]{0,4}")) {
                return Integer.parseInt(width);
            }
        }
        return DEFAULT_COLUMNS;
    }
}
