package dev.pgo.benchmarks.workloads;

import org.mozilla.javascript.Context;

/** Interprets a script of calls, closures, arrays, objects and strings. */
final class RhinoScript implements Workload {
    private static final String SCRIPT = """
            function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
            function Point(x, y) { this.x = x; this.y = y; }
            Point.prototype.plus = function (o) { return new Point((this.x + o.x) % 1009, (this.y + o.y) % 1013); };
            var sum = fib(25), at = new Point(0, 0), seen = {}, numbers = [];
            for (var i = 0; i < 100000; i++) {
              at = at.plus(new Point(i % 7, i % 13));
              var key = 'k' + at.x % 200;
              seen[key] = (seen[key] || 0) + 1;
              if (i % 10 == 0) numbers.push(at.x * at.y);
            }
            numbers.sort(function (a, b) { return a - b; });
            sum + numbers.map(function (n) { return n % 10; }).join('').replace(/0+/g, '').length + seen.k7;
            """;

    @Override
    public long iterate() {
        try (Context context = Context.enter()) {
            context.setInterpretedMode(true);
            return (long) Context.toNumber(context.evaluateString(context.initStandardObjects(), SCRIPT, "s", 1, null));
        }
    }
}
