package dev.pgo.interop.internal.iprof;

import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.NameBudget;
import dev.pgo.interop.internal.iprof.JsonInput.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The types and methods of an {@code .iprof}. They may follow their uses, so ids are checked at the end. */
final class Symbols {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Declaration(String name, long[] signature, Place place) {}

    private final JsonInput json;
    private final Map<Long, Declaration> types = new HashMap<>();
    private final Map<Long, Declaration> methods = new HashMap<>();
    private final Map<Long, Place> awaitedTypes = new LinkedHashMap<>();
    private final Map<Long, Place> awaitedMethods = new LinkedHashMap<>();

    Symbols(JsonInput json) {
        this.json = json;
    }

    /** Reads the rest of an object of the list of types. */
    void readType(Place place) throws IOException {
        declare(types, place);
    }

    /** Reads the rest of an object of the list of methods. */
    void readMethod(Place place) throws IOException {
        long[] signature = declare(methods, place).signature;
        if (signature.length < 2) {
            throw json.fault(place, "the signature lacks the class or the result type");
        }
        for (long type : signature) {
            useType(type, place);
        }
    }

    void useType(long id, Place place) {
        if (!types.containsKey(id)) {
            awaitedTypes.putIfAbsent(id, place);
        }
    }

    void useMethod(long id, Place place) {
        if (!methods.containsKey(id)) {
            awaitedMethods.putIfAbsent(id, place);
        }
    }

    /** Refuses the first id that was used and never declared. */
    void checkUses() {
        check(awaitedTypes, types, "type");
        check(awaitedMethods, methods, "method");
    }

    String typeName(long id) {
        return Objects.requireNonNull(types.get(id)).name;
    }

    String methodName(long id, NameBudget budget) {
        Declaration method = Objects.requireNonNull(methods.get(id));
        List<String> names = new ArrayList<>();
        int length = method.name.length();
        for (long type : method.signature) {
            String name = typeName(type);
            names.add(name);
            length += name.length();
            if (length > Limits.TEXT_LENGTH) {
                throw json.fault(method.place, "the method's name is longer than the limit of 1 MiB");
            }
        }
        if (!budget.spend(length)) {
            throw json.fault(method.place, NameBudget.EXCEEDED);
        }
        return new Signature(method.name, names).methodName();
    }

    private Declaration declare(Map<Long, Declaration> table, Place place) throws IOException {
        Long id = null;
        String name = null;
        long[] signature = {};
        while (json.nextField()) {
            switch (json.field()) {
                case "id" -> id = json.number();
                case "name" -> name = json.string();
                case "signature" -> signature = json.numbers();
                default -> json.skip();
            }
        }
        if (id == null || name == null) {
            throw json.fault(place, "it has no " + (id == null ? "id" : "name"));
        }
        Declaration declaration = new Declaration(name, signature, place);
        if (table.put(id, declaration) != null) {
            throw json.fault(place, "id " + id + " is given twice");
        }
        return declaration;
    }

    private void check(Map<Long, Place> awaited, Map<Long, Declaration> table, String kind) {
        awaited.forEach((id, place) -> {
            if (!table.containsKey(id)) {
                throw json.fault(place, kind + " id " + id + " is not in the list of " + kind + "s");
            }
        });
    }
}
