package dev.pgo.report.internal.html.data;

import dev.pgo.format.internal.name.MethodName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How a page's JSON refers to methods: by id where the page lists them, so that they open, and otherwise by name.
 *
 * @param ids by the name in the profile
 */
record Links(Map<String, Integer> ids) {
    /** Returns an id or a short name for each method. No two of the names are alike. */
    List<Object> to(Collection<String> methods) {
        Map<String, List<String>> forms = MethodName.distinctForms(
                methods.stream().filter(name -> !ids.containsKey(name)).toList());
        return methods.stream()
                .<Object>map(name -> ids.containsKey(name)
                        ? ids.get(name)
                        : Objects.requireNonNull(forms.get(name)).get(1))
                .toList();
    }
}
