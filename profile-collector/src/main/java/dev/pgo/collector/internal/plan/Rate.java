package dev.pgo.collector.internal.plan;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The charge for calling a JDK method whose own instructions are not counted: it is native, or the JIT puts other code
 * in its place. The caller pays it, with a call of the runtime's formula of that name.
 */
public final class Rate {
    /**
     * Each row is the start of a method's full name, a formula and the formula's operands: {@code aN} is an argument,
     * from the end if negative, {@code #N} is its length, {@code r} is the result, and anything else is a number. A row
     * marked {@code !} takes the place of all that its method does, since that depends on what the JIT has compiled.
     */
    private static final String[] ROWS = {
        "java/lang/System.arraycopy( pass 0 a4",
        "[.clone( copy r",
        "java/util/Arrays.copyOf([Ljava/lang/Object;ILjava/lang/Class; copy r",
        "java/util/Arrays.copyOfRange([Ljava/lang/Object;IILjava/lang/Class; copy r",
        "java/util/Arrays.equals([B[B compare #0 #1",
        "java/util/Arrays.equals([C[C compare #0 #1",
        "!jdk/internal/util/ArraysSupport.mismatch( search r 0 a-1",
        "!java/nio/BufferMismatch.mismatch( search r 0 a-1",
        "jdk/internal/util/ArraysSupport.vectorizedHashCode( pass 0 a2",
        "jdk/internal/misc/Unsafe.copyMemory( pass 0 a-1",
        "jdk/internal/misc/ScopedMemoryAccess.copyMemory( pass 0 a-1",
        "java/lang/StringLatin1.equals([B[B) compare #0 #1",
        "java/lang/StringLatin1.compareTo([B[B) compare #0 #1",
        "java/lang/StringLatin1.compareToUTF16([B[B) compare #0 #1",
        "java/lang/StringLatin1.indexOfChar([BIII) search r a2 a3",
        "java/lang/StringLatin1.indexOf([B[B) search r 0 #0",
        "java/lang/StringLatin1.indexOf([BI[BII) search r a4 a1",
        "java/lang/StringLatin1.inflate([BI[ pass 0 a4",
        "java/lang/StringUTF16.equals([B[B) compare #0 #1",
        "java/lang/StringUTF16.compareTo([B[B) compare #0 #1",
        "java/lang/StringUTF16.compareToLatin1([B[B) compare #0 #1",
        "java/lang/StringUTF16.indexOfChar([BIII) search r a2 a3",
        "java/lang/StringUTF16.indexOf([B[B) search r 0 #0",
        "java/lang/StringUTF16.indexOfLatin1([B[B) search r 0 #0",
        "java/lang/StringUTF16.indexOf([BI[BII) search r a4 a1",
        "java/lang/StringUTF16.indexOfLatin1([BI[BII) search r a4 a1",
        "java/lang/StringUTF16.compress([CI[BII) pass 0 a4",
        "java/lang/StringUTF16.compress([BI[BII) pass 0 a4",
        "java/lang/StringUTF16.getChars([BII[CI) pass a1 a2",
        "java/lang/StringUTF16.toBytes([CII) copy r",
        "java/lang/StringCoding.hasNegatives([BII) pass 0 a2",
        "java/lang/StringCoding.countPositives([BII) countPositives",
        "java/lang/StringCoding.implEncodeISOArray( pass 0 r",
        "java/lang/StringCoding.implEncodeAsciiArray( pass 0 r",
        "sun/nio/cs/ISO_8859_1$Encoder.implEncodeISOArray( pass 0 r",
        "java/util/zip/CRC32.updateBytes( pass 0 a3",
        "java/util/zip/CRC32.updateByteBuffer( pass 0 a3",
        "java/util/zip/Adler32.updateBytes( pass 0 a3",
        "java/util/zip/Adler32.updateByteBuffer( pass 0 a3",
        "java/util/zip/CRC32C.updateBytes( pass a2 a3",
        "java/util/zip/CRC32C.updateDirectByteBuffer( pass a2 a3",
        "java/util/Base64$Encoder.encodeBlock( scramble a1 a2",
        "!java/util/Base64$Decoder.decode0( scramble a1 a2",
        "java/security/MessageDigestSpi.engineUpdate([BII scramble 0 a2",
        "javax/crypto/CipherSpi.engineUpdate([BII scramble 0 a2",
        "javax/crypto/CipherSpi.engineDoFinal([BII scramble 0 a2",
        "java/math/BigInteger.implMultiplyToLen( multiply a1 a3",
        "java/math/BigInteger.implSquareToLen( multiply a1 a1",
        "java/math/BigInteger.implMontgomeryMultiply( multiply a3 a3",
        "java/math/BigInteger.implMontgomerySquare( multiply a2 a2",
        "java/math/BigInteger.implMulAdd( multiply a3 1",
        "java/math/BigInteger.shiftLeftImplWorker( pass 0 a4",
        "java/math/BigInteger.shiftRightImplWorker( pass 0 a4",
        "java/lang/Throwable.fillInStackTrace(I) flat 2000",
        "java/lang/reflect/Array.newArray( allocate r",
        "jdk/internal/misc/Unsafe.allocateUninitializedArray( allocate r",
        "java/lang/Character.valueOf(C) box a0 1",
        "java/lang/Short.valueOf(S) box a0 1",
        "java/lang/Integer.valueOf(I) box a0 1",
        "java/lang/Long.valueOf(J) box a0 2",
        "java/lang/Float.valueOf(F) box 128 1",
        "java/lang/Double.valueOf(D) box 128 2"
    };

    /** From this release on, the JIT sorts these arrays with vector instructions, and by other pivots. */
    private static final int VECTOR_SORTS = 22;

    private static final Map<String, Rate> BY_NAME = new HashMap<>();

    static {
        for (String row : ROWS) {
            add(row);
        }
        for (int i = 0; i < 4 && Runtime.version().feature() >= VECTOR_SORTS; i++) {
            add("!java/util/DualPivotQuicksort.sort([" + "IJFD".charAt(i) + "III) sort a2 a3");
        }
    }

    public final String formula;
    public final String[] operands;
    final boolean replacesBody;

    private final String owner;
    private final String parameters;
    private final @Nullable Rate sameName;

    private Rate(String[] words, int dot, int parenthesis, @Nullable Rate sameName) {
        this.sameName = sameName;
        replacesBody = words[0].startsWith("!");
        owner = words[0].substring(replacesBody ? 1 : 0, dot);
        parameters = words[0].substring(parenthesis);
        formula = words[1];
        operands = new String[words.length - 2];
        System.arraycopy(words, 2, operands, 0, operands.length);
    }

    /** Returns the rate of a method, if it has one that matters with or without {@code --memory}. */
    public static @Nullable Rate of(String owner, String name, String descriptor, boolean memory) {
        for (Rate rate = BY_NAME.get(name); rate != null; rate = rate.sameName) {
            if (rate.owner.equals(owner.charAt(0) == '[' ? "[" : owner) && descriptor.startsWith(rate.parameters)) {
                return memory || !(rate.formula.equals("box") || rate.formula.equals("allocate")) ? rate : null;
            }
        }
        return null;
    }

    private static void add(String row) {
        String[] words = row.split(" ", -1);
        int dot = row.indexOf('.');
        int parenthesis = row.indexOf('(');
        String name = row.substring(dot + 1, parenthesis);
        BY_NAME.put(name, new Rate(words, dot, parenthesis, BY_NAME.get(name)));
    }
}
