package dev.pgo.report;

/** What a report is written as. */
public enum Format {
    /** Aligned tables for a terminal, verdict first. */
    TEXT,
    /** Everything, for scripts. */
    JSON,
    /** A summary sized for a pull-request comment. */
    MARKDOWN,
    /** One self-contained page that works offline. */
    HTML
}
