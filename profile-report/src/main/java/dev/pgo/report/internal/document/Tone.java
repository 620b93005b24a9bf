package dev.pgo.report.internal.document;

/** How much attention a piece of a report deserves. The words always say it too, so colour is never needed. */
public enum Tone {
    PLAIN,
    GOOD,
    NOTABLE,
    BAD,
    QUIET
}
