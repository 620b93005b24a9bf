package dev.pgo.report.internal.html.data;

import java.util.List;
import java.util.function.Function;

/**
 * A method that a page may list.
 *
 * @param name as the profile has it
 * @param heat its mean share of the page's sides
 * @param figures the numbers of its row, after its names
 * @param details makes what its dialog shows, which few of a large profile's methods have room for
 */
record PageMethod(String name, double heat, List<Object> figures, Function<Links, ScriptJson> details) {}
