package dev.pgo.report.internal.words;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.internal.name.MethodName.Syntax;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.SiteKind;
import java.util.List;

/** Methods, types and places as source would show them. */
public final class Names {
    private static final int LISTED = 3;
    private static final String LAMBDA = "$$Lambda:";

    private Names() {}

    /** Turns {@code com.acme.Cart.total(Ljava/util/List;)J} into {@code com.acme.Cart.total(List)}. */
    public static String method(String name) {
        return MethodName.of(name).full();
    }

    /** Returns the method without its package: {@code Cart.total(List)}. */
    public static String shortMethod(String name) {
        return MethodName.of(name).brief();
    }

    /** Returns the method without its package or parameters: {@code Cart.total(..)}. */
    public static String shortestMethod(String name) {
        return MethodName.of(name).briefest();
    }

    /** Returns how a method came by its name, such as {@code renamed from Cart.sum(List)}. */
    public static String renaming(String before, String after) {
        MethodName was = MethodName.of(before);
        MethodName is = MethodName.of(after);
        if (was.key().equals(is.key()) && !was.isNumbered()) {
            return "renamed by the rebuild";
        }
        if (was.withoutSignature().equals(is.withoutSignature())) {
            return "signature changed";
        }
        return "renamed from " + (was.brief().equals(is.brief()) ? was.full() : was.brief());
    }

    /** Returns a histogram's value: {@code [[I} is {@code int[][]}, and a lambda is named after its body. */
    public static String type(String name) {
        int lambda = name.indexOf(LAMBDA);
        if (lambda >= 0) {
            return "lambda " + shortMethod(name.substring(lambda + LAMBDA.length()));
        }
        return name.startsWith("[") ? MethodName.arrayAsInSource(name) : method(name);
    }

    /** Returns a histogram's value without its package. */
    public static String shortType(String name) {
        String type = type(name);
        if (name.contains(LAMBDA)) {
            return type;
        }
        // A plain dotted name is a class if it ends in one, and otherwise a function of Go or C.
        String simple = type.substring(type.lastIndexOf('.') + 1);
        boolean plain = type.chars().allMatch(c -> Character.isJavaIdentifierPart(c) || ".[]".indexOf(c) >= 0);
        if (plain && (type.indexOf('[') < 0 || type.endsWith("[]"))) {
            return simple.isEmpty() || Character.isUpperCase(simple.charAt(0)) ? simple : type;
        }
        MethodName function = MethodName.of(name);
        return function.syntax() == Syntax.GO && name.indexOf('/') < 0 ? type : function.brief();
    }

    /** Returns a place of a sample profile, such as {@code +12.1} or, within an inlined call, {@code parse+3}. */
    public static String place(Place place) {
        return place.depth() == 0
                ? ""
                : (place.depth() == 1
                                ? ""
                                : MethodName.of(place.within().callee()).simpleName()) + "+" + place.location();
    }

    /** Returns a source file's name without its folders. */
    public static String file(String source) {
        return source.substring(source.lastIndexOf('/') + 1);
    }

    /** Returns a place such as {@code Cart.java:42}, with whichever of the two is known. */
    public static String place(String source, int line) {
        if (line <= 0) {
            return source;
        }
        return source.isEmpty() ? "line " + line : source + ":" + line;
    }

    /** Returns what a site counts, in a word or two. */
    public static String kind(SiteKind kind) {
        return kind == SiteKind.CALL_TARGET ? "call target" : kind.label();
    }

    /** Lists the first three of some names, and says how many more there are. */
    public static String some(List<String> names) {
        String first = String.join(", ", names.subList(0, Math.min(LISTED, names.size())));
        return names.size() > LISTED ? first + " and " + (names.size() - LISTED) + " more" : first;
    }
}
