package dev.pgo.report.internal.html.data;

import java.util.List;
import java.util.Map;

/**
 * What a page's script gets.
 *
 * @param methodIds the index in the JSON of each listed method, by its name in the profile
 * @param leftOut sentences that say what had no room
 */
public record PageData(ScriptJson json, Map<String, Integer> methodIds, List<String> leftOut, boolean hasFlame) {
    /** The data of a page that draws nothing. */
    public static final PageData NONE = new PageData(ScriptJson.of(Map.of()), Map.of(), List.of(), false);
}
