package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Histogram;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * LLVM refers to a function or a vtable by the low half of its name's MD5. This makes those keys, and stand-ins for the
 * names that a file lacks. Not safe for several threads.
 */
final class Symbols {
    /** What LLVM prints for a target in code that was not instrumented, whose key is 0. */
    static final String EXTERNAL = Histogram.UNKNOWN_TARGET;

    private static final String UNNAMED = "md5:";

    private final MessageDigest md5;

    Symbols() {
        try {
            md5 = MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Names a site's external targets by their number, from 1: added up, they would pass for one hot target. */
    static String external(int number) {
        return number == 1 ? EXTERNAL : EXTERNAL + " " + number;
    }

    /** Names a target of which only the key is known, as vtables are unless llvm-profdata was told to keep them. */
    static String unnamed(long key) {
        return UNNAMED + HexFormat.of().toHexDigits(key);
    }

    static boolean isUnnamed(String name) {
        return name.length() == UNNAMED.length() + 16
                && name.startsWith(UNNAMED)
                && name.chars().skip(UNNAMED.length()).allMatch(HexFormat::isHexDigit);
    }

    long keyOfTarget(String name) {
        if (name.startsWith(EXTERNAL)) {
            return 0;
        }
        if (isUnnamed(name)) {
            return HexFormat.fromHexDigitsToLong(name, UNNAMED.length(), name.length());
        }
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        return key(bytes, 0, bytes.length);
    }

    long key(byte[] bytes, int at, int length) {
        md5.update(bytes, at, length);
        byte[] digest = md5.digest();
        long key = 0;
        for (int i = 7; i >= 0; i--) {
            key = key << 8 | (digest[i] & 0xff);
        }
        return key;
    }
}
