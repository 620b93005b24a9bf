package dev.pgo.benchmarks.flips;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.mozilla.javascript.Context;

/** {@code Jobs h2 COLUMN_TYPE} or {@code Jobs rhino VALUE}: one piece of work on several kinds of data. */
public final class Jobs {
    private static final String SCRIPT = """
            function make(i) { return %s; }
            var kept = 0;
            for (var round = 0; round < 12; round++) {
              var items = [], seen = {};
              for (var i = 0; i < 3000; i++) items.push(make(i * 7919 %% 3001));
              items.sort(function (a, b) { return a < b ? -1 : a > b ? 1 : 0; });
              items.forEach(function (item) { seen[item] = item.toString().length + (item.length || 0); });
              kept += items.filter(function (item) { return item == items[9] || seen[item] > 3; }).length;
            }
            """;

    private Jobs() {}

    public static void main(String[] args) throws SQLException {
        if (args[0].equals("h2")) {
            query(args[1]);
            return;
        }
        try (Context context = Context.enter()) {
            context.setInterpretedMode(true);
            context.evaluateString(context.initStandardObjects(), SCRIPT.formatted(args[1]), "script", 1, null);
        }
    }

    private static void query(String type) throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = db.createStatement()) {
            sql.execute("create table t(id int primary key, a " + type + ", b " + type + ")");
            sql.execute("create index by_a on t(a)");
            sql.execute("insert into t select x, mod(x * 7919, 5003), mod(x, 997) from system_range(1, 20000)");
            for (int i = 0; i < 4; i++) {
                sql.execute("select b, max(a), count(distinct a) from t where a <> b and id > " + i + " group by b");
                sql.execute("select x.b from t x join t y on y.a = x.b where x.id > " + (15_000 + i) + " order by 1");
            }
        }
    }
}
