package dev.pgo.report.internal.document;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.report.internal.document.Document.Heading;
import dev.pgo.report.internal.document.Document.Part;
import dev.pgo.report.internal.words.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lengthens the names of a finished report wherever two methods, or two types, would look the same. */
public final class Namesakes {
    private final Map<String, List<String>> methods;
    private final Map<String, List<String>> values = new HashMap<>();

    private Namesakes(List<Part> parts, Map<String, List<String>> settled) {
        Set<String> named = new HashSet<>();
        Map<String, Set<String>> byShortForm = new HashMap<>();
        for (Part part : parts) {
            if (part instanceof Heading heading && heading.method() != null) {
                named.add(heading.method());
            } else if (part instanceof Table table) {
                for (Cell cell : table.rows().stream().flatMap(List::stream).toList()) {
                    if (cell.method() != null) {
                        named.add(cell.method());
                    } else if (cell.value() != null) {
                        byShortForm
                                .computeIfAbsent(Names.shortType(cell.value()), form -> new HashSet<>())
                                .add(cell.value());
                    }
                }
            }
        }
        methods = new HashMap<>(MethodName.distinctForms(named));
        methods.replaceAll(settled::getOrDefault);
        byShortForm.values().stream().filter(alike -> alike.size() > 1).forEach(this::tellValuesApart);
    }

    /** Rewrites the documents of one report, given the forms that some methods already have in another part of it. */
    public static void tellApart(Collection<Document> report, Map<String, List<String>> settled) {
        Namesakes namesakes = new Namesakes(
                report.stream().flatMap(document -> document.parts().stream()).toList(), settled);
        report.forEach(document -> document.parts().replaceAll(namesakes::distinct));
    }

    private void tellValuesApart(Set<String> alike) {
        if (alike.stream().map(Names::type).distinct().count() == alike.size()) {
            alike.forEach(value -> values.put(value, List.of(Names.type(value))));
        } else {
            values.putAll(MethodName.distinctForms(alike));
        }
    }

    private Part distinct(Part part) {
        if (part instanceof Table table) {
            table.rows().forEach(row -> row.replaceAll(this::distinct));
        } else if (part instanceof Heading heading && heading.method() != null) {
            String name = Objects.requireNonNull(methods.get(heading.method())).get(0);
            return new Heading(heading.text().replace(Names.method(heading.method()), name), null);
        }
        return part;
    }

    private Cell distinct(Cell cell) {
        List<String> forms = cell.method() != null ? methods.get(cell.method()) : values.get(cell.value());
        if (forms == null) {
            return cell;
        }
        String plain =
                cell.method() != null ? Names.method(cell.method()) : Names.type(Objects.requireNonNull(cell.value()));
        int prefix = cell.form(0).length() - plain.length();
        return cell.form(0).endsWith(plain)
                ? new Cell(forms, cell.tone(), cell.named()).after(cell.form(0).substring(0, prefix))
                : cell;
    }
}
