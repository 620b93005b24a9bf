package dev.pgo.collector.programs;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import groovy.lang.GroovyShell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import kotlin.collections.CollectionsKt;
import kotlin.sequences.SequencesKt;
import kotlin.text.StringsKt;
import org.mozilla.javascript.Context;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;
import scala.jdk.javaapi.CollectionConverters;
import scala.util.Try;

/** Takes real libraries down their normal and their failing paths. The first argument picks the library. */
public final class Libraries {
    private Libraries() {}

    static Object xz() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(packed, new LZMA2Options(4))) {
            for (int i = 0; i < 3000; i++) {
                out.write((i * i % 977 + " ").getBytes(StandardCharsets.US_ASCII));
            }
        }
        try (InputStream cut =
                new XZInputStream(new ByteArrayInputStream(packed.toByteArray(), 0, packed.size() - 9))) {
            return cut.readAllBytes().length;
        } catch (IOException e) {
            return packed.size();
        }
    }

    static Object jackson() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        String json = mapper.writeValueAsString(Map.of("a", List.of(1, 2.5, "x", Map.of("b", true))));
        return List.of(json, "{\"a\": [1,", "[1]", "nul").parallelStream()
                .map(text -> {
                    try {
                        return mapper.readValue(text, Map.class).toString();
                    } catch (JacksonException e) {
                        return e.getClass().getName();
                    }
                })
                .toList();
    }

    static Object rhino() {
        try (Context context = Context.enter()) {
            String script = "var s = ''; for (var i = 0; i < 50; i++) try { s += JSON.parse(i % 2 ? '{' : '[1]').x.y }"
                    + " catch (e) { s += e.name[0] } finally { s = s.replace(/TS/, i) } s";
            return Context.toString(context.evaluateString(context.initStandardObjects(), script, "s", 1, null));
        }
    }

    static Object h2() throws SQLException {
        int refused = 0;
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE");
                Statement sql = db.createStatement()) {
            sql.execute("create table t(id int primary key, name varchar(9))");
            for (int i = 0; i < 60; i++) {
                try {
                    sql.execute(
                            "insert into t select " + i % 40 + ", 'n' || count(*) from t a join t b on a.id < b.id");
                } catch (SQLException e) {
                    refused++;
                }
            }
        }
        return refused;
    }

    static Object languages() {
        List<String> words = StringsKt.chunked("the quick brown fox jumps over it", 4);
        Object kotlin = SequencesKt.toList(SequencesKt.windowed(CollectionsKt.asSequence(words), 3, 2, true));
        Object scala = CollectionConverters.asScala(words)
                .toVector()
                .groupBy(word -> Try.apply(() -> 4 / word.indexOf('o')).isSuccess())
                .size();
        Object groovy = new GroovyShell()
                .evaluate("class P { P(a) { this(a, 1) }; P(a, b) {} }; new P(1);"
                        + " (0..5).collect { try { 6.intdiv(it) } catch (e) { -1 } }");
        return List.of(kotlin, scala, groovy);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(Libraries.class.getDeclaredMethod(args[0]).invoke(null));
    }
}
