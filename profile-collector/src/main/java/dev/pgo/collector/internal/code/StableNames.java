package dev.pgo.collector.internal.code;

import java.nio.charset.StandardCharsets;

/** Takes out of a name whatever differs from run to run. */
public final class StableNames {
    /** Code generators follow these with a counter, a hash or random letters. */
    private static final String[] GENERATED = {
        "$MockitoMock$",
        "$ByteBuddy$",
        "$auxiliary$",
        "$HibernateProxy$",
        "$$EnhancerByCGLIB$$",
        "$$EnhancerBySpringCGLIB$$",
        "$$EnhancerByGuice$$",
        "$$FastClassByCGLIB$$",
        "$$FastClassBySpringCGLIB$$",
        "$$FastClassByGuice$$",
        "$$KeyFactoryByCGLIB$$",
        "_$$_jvst"
    };

    /** Byte Buddy, and so Mockito, follows these with eight random letters and digits in the names of members. */
    private static final String[] GENERATED_MEMBERS = {"$accessor$", "$original$", "cachedValue$"};

    private static final int RANDOM_LENGTH = 8;

    private StableNames() {}

    /** Returns a method's name in a profile, such as {@code com.acme.Cart.total(Ljava/util/List;)J}. */
    public static String method(String owner, String name, String descriptor) {
        return of(owner.replace('/', '.') + '.' + name + descriptor);
    }

    /** Returns any text that holds names of classes or members, with their generated parts dropped. */
    public static String of(String text) {
        String stable = text;
        if (text.indexOf('$') != text.lastIndexOf('$')) {
            for (String marker : GENERATED) {
                stable = dropAfter(marker, stable, false);
            }
            for (String marker : GENERATED_MEMBERS) {
                stable = dropAfter(marker, stable, true);
            }
        }
        // A class file can hold a lone surrogate, and the profile's UTF-8 cannot.
        return new String(stable.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    private static String dropAfter(String marker, String text, boolean onlyRandomLength) {
        String rest = text;
        for (int at = rest.indexOf(marker); at >= 0; at = rest.indexOf(marker, at + 1)) {
            int start = at + marker.length();
            int end = start;
            while (end < rest.length() && isGenerated(rest.charAt(end))) {
                end++;
            }
            if (!onlyRandomLength || end - start == RANDOM_LENGTH) {
                rest = rest.substring(0, start) + rest.substring(end);
            }
        }
        return rest;
    }

    private static boolean isGenerated(char c) {
        return Character.isLetterOrDigit(c) || c == '_';
    }
}
