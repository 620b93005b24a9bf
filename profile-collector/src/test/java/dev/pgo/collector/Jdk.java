package dev.pgo.collector;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A JDK to host the agent: the tests' own, one installed beside it, or one that {@code PGO_TEST_JDKS} lists. */
record Jdk(int version, Path home) {
    static final Jdk CURRENT = new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));

    private static final String LISTED = System.getenv().getOrDefault("PGO_TEST_JDKS", "");
    private static final boolean WANTS_ALL = Boolean.parseBoolean(System.getenv("CI")) || !LISTED.isBlank();
    private static final int OLDEST_SUPPORTED = 17;
    private static final int NEWEST_SUPPORTED = 25;
    private static final List<Jdk> ALL = installed();

    /** Returns every supported version under CI or with {@code PGO_TEST_JDKS} set, and otherwise the tests' own JDK alone. */
    static Stream<Jdk> hosts() {
        return IntStream.rangeClosed(OLDEST_SUPPORTED, NEWEST_SUPPORTED)
                .filter(version -> ALL.stream().anyMatch(jdk -> jdk.version == version))
                .filter(version -> WANTS_ALL || version == CURRENT.version)
                .mapToObj(version -> between(version, version));
    }

    /** Returns the newest JDK in a range of versions, or skips the test. */
    static Jdk between(int oldest, int newest) {
        return ALL.stream()
                .filter(jdk -> jdk.version >= oldest && jdk.version <= newest)
                .reduce((older, newer) -> newer)
                .orElseGet(() -> abort("no JDK " + oldest + " to " + newest + " found; list one in PGO_TEST_JDKS"));
    }

    String tool(String name) {
        return home.resolve("bin").resolve(name).toString();
    }

    @Override
    public String toString() {
        return "JDK " + version;
    }

    private static List<Jdk> installed() {
        Stream<File> beside =
                Arrays.stream(CURRENT.home.toFile().getParentFile().listFiles());
        Stream<File> listed =
                Pattern.compile(File.pathSeparator).splitAsStream(LISTED).map(File::new);
        Stream<Jdk> others = Stream.concat(beside, listed)
                .filter(home -> new File(home, "bin/javac").isFile())
                .map(home -> new Jdk(versionOf(home.toPath()), home.toPath()))
                .filter(jdk -> jdk.version <= NEWEST_SUPPORTED);
        return Stream.concat(others, Stream.of(CURRENT))
                .sorted(Comparator.comparingInt(Jdk::version))
                .toList();
    }

    private static int versionOf(Path home) {
        if (!Files.exists(home.resolve("release"))) {
            return Files.exists(home.resolve("jre/lib/rt.jar")) ? 8 : Integer.MAX_VALUE;
        }
        try {
            Matcher version = Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d+)")
                    .matcher(Files.readString(home.resolve("release")));
            return version.find() ? Integer.parseInt(version.group(1)) : Integer.MAX_VALUE;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
