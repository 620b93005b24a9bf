package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name of LLVM's context-sensitive record of a function, which must never be taken for the plain record. */
final class ContextSensitiveName extends MethodName {

    final MethodName function;

    ContextSensitiveName(String stored) {
        super(stored);
        function = SourceName.parse(stored.substring(0, stored.length() - CONTEXT_SENSITIVE.length()));
    }

    @Override
    public Syntax syntax() {
        return function.syntax();
    }

    @Override
    public String group() {
        return function.group();
    }

    @Override
    public String owner() {
        return function.owner();
    }

    @Override
    public String simpleOwner() {
        return function.simpleOwner();
    }

    @Override
    public String simpleName() {
        return function.simpleName();
    }

    @Override
    public @Nullable List<String> parameters() {
        return function.parameters();
    }

    @Override
    public String path() {
        return function.path();
    }

    @Override
    public String key() {
        return function.key() + CONTEXT_SENSITIVE;
    }

    @Override
    public String key(int detail) {
        return function.key(detail) + CONTEXT_SENSITIVE;
    }

    @Override
    public boolean isNumbered() {
        return false;
    }

    @Override
    String form(Form form) {
        return function.form(form) + CONTEXT_SENSITIVE;
    }

    @Override
    String mark() {
        return function.mark();
    }

    @Override
    List<String> heads() {
        List<String> heads = new ArrayList<>(function.heads());
        heads.add(function.stored);
        return heads;
    }
}
