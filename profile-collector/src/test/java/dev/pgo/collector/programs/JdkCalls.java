package dev.pgo.collector.programs;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingFormatArgumentException;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Work of many kinds inside the JDK. Each scene is a method, and the argument says how often they run. */
@SuppressWarnings({
    "CompareToZero",
    "JdkObsolete",
    "StaticAssignmentOfThrowable",
    "OptionalOfRedundantMethod",
    "UnnecessaryStringBuilder"
})
public final class JdkCalls {
    private static final String TEXT = "the quick brown fox jumps over the lazy dog, ".repeat(4);
    private static final String WIDE = TEXT + "\u00e9\u4e16" + TEXT;
    private static final MissingFormatArgumentException MISSING = new MissingFormatArgumentException("s");

    private static long sum;

    private JdkCalls() {}

    public static void main(String[] args) throws Throwable {
        MethodHandle handle = MethodHandles.lookup()
                .findStatic(Integer.class, "toHexString", MethodType.methodType(String.class, int.class));
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            collections(i);
            strings(i);
            builders(i);
            encodings(i);
            boxes(i);
            exceptions(i);
            sum += ((String) handle.invokeExact(i)).length();
            if (i % 10 == 0) {
                formats(i);
                streams(i);
                numbers(i);
            }
        }
        System.out.println(sum);
    }

    static void collections(int i) {
        Map<String, Integer> map = i % 2 == 0 ? new HashMap<>() : new TreeMap<>();
        List<String> list = new ArrayList<>(1);
        for (int k = 0; k < 4; k++) {
            list.add("key" + (i + k));
            map.merge(list.get(k), 1, Integer::sum);
        }
        list.sort(String::compareTo);
        sum += map.size() + list.indexOf("key7") + list.toArray().length;
    }

    static void strings(int i) {
        String text = (i % 2 == 0 ? TEXT : WIDE).substring(i % 7);
        sum += text.indexOf('z') + text.indexOf("lazy") + text.compareTo(TEXT) + text.hashCode();
        sum += text.equals(WIDE) || text.startsWith("quick")
                ? 1
                : Arrays.mismatch(text.toCharArray(), WIDE.toCharArray());
    }

    static void builders(int i) {
        sum += new StringBuilder().append(TEXT).append(i).append('x').toString().length();
        sum += new StringBuffer("n").append(Integer.toString(i)).toString().length();
        // This one is a chain of appends inside the JDK.
        sum += MISSING.getMessage().length();
    }

    static void encodings(int i) {
        byte[] bytes = WIDE.substring(i % 50).getBytes(StandardCharsets.UTF_8);
        sum += new String(bytes, StandardCharsets.UTF_8).length();
        sum += Base64.getDecoder().decode(Base64.getEncoder().encode(bytes)).length;
        sum += ByteBuffer.wrap(bytes).compareTo(ByteBuffer.wrap(bytes.clone()));
        CRC32 crc = new CRC32();
        crc.update(bytes);
        sum += crc.getValue();
    }

    static void boxes(int i) {
        Long box = (long) i;
        sum += Optional.of(i).orElseThrow() + box + Math.floorMod(i, 7) + Objects.checkIndex(i, i + 1);
    }

    static void exceptions(int i) {
        try {
            sum += i % 64 == 0 ? Integer.parseInt("x") : args(i)[1];
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
            sum++;
        }
    }

    static int[] args(int i) {
        return new int[i % 3];
    }

    static void formats(int i) throws IOException {
        sum += String.format("%s=%d", "k", i).matches("k=\\d+0") ? 1 : 0;
        sum += LocalDate.ofEpochDay(i).toString().split("-", -1).length;
        sum += new BufferedReader(new StringReader(TEXT), 256).readLine().length();
    }

    static void streams(int i) {
        sum += IntStream.range(0, 8)
                .mapToObj(k -> "s" + k * i)
                .collect(Collectors.groupingBy(String::length))
                .size();
        sum += new Random(i).ints(80).sorted().findFirst().orElseThrow();
    }

    static void numbers(int i) throws Exception {
        sum += BigInteger.valueOf(i).pow(60).shiftLeft(7).bitLength();
        sum += BigDecimal.valueOf(i, 2).add(BigDecimal.TEN).toString().length();
        sum += MessageDigest.getInstance("SHA-256").digest(TEXT.getBytes(StandardCharsets.UTF_8))[0];
    }
}
