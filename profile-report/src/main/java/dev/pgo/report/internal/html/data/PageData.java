package dev.pgo.report.internal.html.data;

import dev.pgo.format.internal.name.MethodName;
import java.util.List;
import java.util.Map;

/**
 * What a page's script gets.
 *
 * @param methodIds the index in the JSON of each listed method, by its name in the profile
 * @param forms the {@linkplain MethodName#distinctForms distinct forms} of those names, which all parts of the page use
 * @param leftOut sentences that say what had no room
 */
public record PageData(
        ScriptJson json,
        Map<String, Integer> methodIds,
        Map<String, List<String>> forms,
        List<String> leftOut,
        boolean hasFlame) {
    /** The data of a page that draws nothing. */
    public static final PageData NONE = withoutMethods(Map.of(), List.of());

    static PageData withoutMethods(Object data, List<String> leftOut) {
        return new PageData(ScriptJson.of(data), Map.of(), Map.of(), leftOut, false);
    }
}
