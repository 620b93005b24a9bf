package dev.pgo.report.internal.html.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Stream;

/** The style sheet and scripts that every page carries inside it. */
public final class Assets {
    /** The page's own style sheets. */
    public static final String STYLE = Stream.of("theme", "layout", "tables", "charts", "method")
            .map(name -> read("css/" + name + ".css"))
            .collect(joining("\n"));

    /** The page's own scripts, as one module. */
    public static final String SCRIPT = Stream.of(
                    "dom", "address", "numbers", "tooltip", "frame", "methods", "table", "scatter", "treemap", "flame",
                    "flow", "dialog", "heatmap", "blend", "churn", "main")
            .map(name -> read("js/" + name + ".js"))
            .collect(joining("\n"));

    /** The chart library. */
    public static final String D3 = read("d3/d3.min.js");

    /** The licence that must go with every copy of {@link #D3}. */
    public static final String D3_LICENCE = read("d3/LICENSE");

    /** Has the browser run these two scripts and no other, and fetch nothing. */
    public static final String SECURITY_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none';"
            + " img-src data:; style-src 'unsafe-inline'; script-src " + hash(D3) + " " + hash(SCRIPT);

    private Assets() {}

    private static String read(String name) {
        try (InputStream in = Assets.class.getResourceAsStream("/dev/pgo/report/internal/html/" + name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
