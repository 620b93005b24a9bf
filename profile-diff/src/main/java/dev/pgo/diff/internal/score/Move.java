package dev.pgo.diff.internal.score;

/**
 * Code that moved between an edited method and one that only one profile has.
 *
 * @param host the edited method, as B names it
 * @param part the method that only one profile has
 * @param isExtracted whether the code left the host for a new method; if not, the host took in a method of A
 */
public record Move(String host, String part, boolean isExtracted) {}
