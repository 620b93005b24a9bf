package dev.pgo.format.internal.name;

import dev.pgo.format.internal.name.MethodName.Form;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows names so that no two look the same: a form that two would share gives way to a longer one. */
final class DistinctForms {
    private static final List<Form> FORMS = List.of(Form.values());

    private static final int LONGEST_SHORT_FORM = 100;

    private DistinctForms() {}

    static String marked(String form, String mark) {
        return form + " [" + mark + "]";
    }

    static Map<String, List<String>> of(Collection<String> stored) {
        List<MethodName> names = stored.stream().distinct().map(MethodName::of).toList();
        MethodName.prepare(stored);
        Map<MethodName, List<String>> forms = new HashMap<>();
        names.forEach(name -> forms.put(name, FORMS.stream().map(name::form).toList()));
        // Even in full, Rust's instances of a generic are alike, and so are a bridge method and its target.
        Set<String> alike =
                shared(forms.values().stream().map(own -> own.subList(0, 1)).toList());
        forms.replaceAll((name, own) -> alike.contains(own.get(0))
                ? own.stream().map(form -> marked(form, name.mark())).toList()
                : own);
        Set<String> taken = shared(forms.values());
        Map<String, List<String>> distinct = new HashMap<>();
        forms.forEach((name, own) -> {
            List<String> free = new ArrayList<>();
            String last = name.stored;
            for (Form form : FORMS) {
                String text = own.get(FORMS.indexOf(form));
                last = taken.contains(text) ? last : text;
                if (form != Form.FULL && !last.equals(text) && last.length() > LONGEST_SHORT_FORM) {
                    // Two instances of a template may differ only in the middle of a thousand characters.
                    last = marked(name.form(form), name.checksum());
                }
                if (form != Form.UNQUALIFIED) {
                    free.add(last);
                }
            }
            distinct.put(name.stored, List.copyOf(free));
        });
        return distinct;
    }

    /** Returns the texts that several names have among their forms. */
    private static Set<String> shared(Collection<List<String>> forms) {
        Set<String> seen = new HashSet<>();
        Set<String> shared = new HashSet<>();
        for (List<String> own : forms) {
            new HashSet<>(own).stream().filter(form -> !seen.add(form)).forEach(shared::add);
        }
        return shared;
    }
}
