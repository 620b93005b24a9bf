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

    private StableNames() {}

    /** Returns a method's name in a profile, such as {@code com.acme.Cart.total(Ljava/util/List;)J}. */
    public static String method(String owner, String name, String descriptor) {
        return of(owner.replace('/', '.') + '.' + name + descriptor);
    }

    /** Returns any text that holds class names, with their generated parts dropped. */
    public static String of(String text) {
        String stable = text;
        if (text.indexOf('$') != text.lastIndexOf('$')) {
            for (String marker : GENERATED) {
                for (int at = stable.indexOf(marker); at >= 0; at = stable.indexOf(marker, at + 1)) {
                    int start = at + marker.length();
                    int end = start;
                    while (end < stable.length() && isGenerated(stable.charAt(end))) {
                        end++;
                    }
                    stable = stable.substring(0, start) + stable.substring(end);
                }
            }
        }
        // A class file can hold a lone surrogate, and the profile's UTF-8 cannot.
        return new String(stable.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    private static boolean isGenerated(char c) {
        return Character.isLetterOrDigit(c) || c == '_';
    }
}
