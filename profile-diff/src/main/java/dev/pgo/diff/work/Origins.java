package dev.pgo.diff.work;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.work.CalleesFirst;
import dev.pgo.diff.work.WorkDiff.WorkChange;
import dev.pgo.diff.work.WorkDiff.WorkChange.Place;
import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Traces a change of work to the methods where it starts. If tax is called twice as often and costs the same per call, its
 * growth is charged to the caller that makes the extra calls. If that caller was itself only called more often, the
 * growth moves further up. Savings are traced likewise, so a caller that trades one callee for another gets the difference.
 */
final class Origins {
    private static final double ROUNDING = 1e-9;

    private final Map<String, Account> accounts;
    private final Map<String, Map<String, Link>> byCallee = new HashMap<>();
    private final Map<String, Double> kept = new HashMap<>();
    private final Map<String, List<Blame>> calls = new HashMap<>();
    private final Map<String, Stranded> stranded = new TreeMap<>();
    private final Map<String, Double> adopted = new HashMap<>();

    /** The further calls of a method that came from code that was not measured, and the growth that they explain. */
    private record Stranded(double calls, double growth) {}

    /** The growth that stays with a caller for its calls of one callee. */
    private record Blame(String callee, Link link, double growth) {}

    /** All calls from one account to another, per run or operation. */
    private static final class Link {
        double a;
        double b;

        final List<CallEdge> inA = new ArrayList<>();
        final List<CallEdge> inB = new ArrayList<>();

        /** Returns B's call that changed most. Of calls that cannot be told apart, the first are taken as the old ones. */
        CallEdge mostChanged(Account caller, double sign) {
            Map<Integer, Double> before = new HashMap<>();
            MethodShape shape = inB.get(0).caller();
            Alignment alignment = inA.isEmpty() ? null : Alignment.of(inA.get(0).caller(), shape);
            for (CallEdge edge : inA) {
                if (alignment != null && edge.caller().equals(inA.get(0).caller())) {
                    before.merge(
                            alignment.call(edge.key()), Unsigned.toDouble(edge.count()) / caller.a.units, Double::sum);
                }
            }
            return Collections.max(
                    inB,
                    Comparator.comparingDouble((CallEdge edge) -> sign
                                    * (Unsigned.toDouble(edge.count()) / caller.b.units
                                            - before.getOrDefault(edge.key(), 0.0)))
                            .thenComparingInt(CallEdge::key));
        }
    }

    /** Takes the accounts by every name that B has for their methods. */
    Origins(Map<String, Account> accounts, Profile a, Profile b, Pairing pairing) {
        this.accounts = accounts;
        for (CallEdge edge : CallGraph.of(a).edges()) {
            link(pairing.nameInB(edge.caller().name()), pairing.nameInB(edge.callee()), edge, true);
        }
        for (CallEdge edge : CallGraph.of(b).edges()) {
            link(edge.caller().name(), edge.callee(), edge, false);
        }
        trace(1);
        trace(-1);
    }

    List<WorkChange> changes() {
        List<WorkChange> changes = new ArrayList<>();
        kept.forEach((name, growth) -> changes.add(account(name).change(growth, () -> place(name, growth))));
        return changes;
    }

    private Account account(String name) {
        return Objects.requireNonNull(accounts.get(name));
    }

    private void link(String from, String to, CallEdge edge, boolean isA) {
        Account caller = accounts.get(from);
        Account callee = accounts.get(to);
        if (caller == null || callee == null || caller.equals(callee)) {
            return;
        }
        Link link = byCallee.computeIfAbsent(callee.name, name -> new HashMap<>())
                .computeIfAbsent(caller.name, name -> new Link());
        if (isA) {
            link.a += Unsigned.toDouble(edge.count()) / caller.a.units;
            link.inA.add(edge);
        } else {
            link.b += Unsigned.toDouble(edge.count()) / caller.b.units;
            link.inB.add(edge);
        }
    }

    /** Traces growth for a sign of 1, and shrinkage for -1. */
    private void trace(int sign) {
        Map<String, List<String>> callees = new HashMap<>();
        Map<String, Double> rising = new HashMap<>();
        accounts.forEach((name, account) -> {
            if (sign * account.jdkGrowth() > 0) {
                callees.putIfAbsent(account.name, new ArrayList<>());
            }
            if (name.equals(account.name) && sign * account.growth() > 0) {
                double explained = explained(account, account.a.work, account.b.work, sign);
                rising.put(name, account.growth() * explained);
                kept.merge(name, account.growth() * (1 - explained), Double::sum);
                callees.put(name, new ArrayList<>());
            }
        });
        byCallee.forEach((callee, links) -> links.forEach((caller, link) -> {
            if (sign * (link.b - link.a) > 0) {
                callees.computeIfAbsent(caller, name -> new ArrayList<>()).add(callee);
            }
        }));
        callees.values().forEach(Collections::sort);
        CalleesFirst order = new CalleesFirst(new TreeMap<>(callees));
        stranded.clear();
        handUp(rising, sign, order);
        handUp(adoptCallbacks(sign), sign, order);
    }

    /**
     * The JDK calls {@code equals}, {@code toString} and the like without a call edge. Their growth goes to the methods
     * whose work inside the JDK grew, if that grew enough to hold the further calls. Returns the growth still to be passed up from those.
     */
    private Map<String, Double> adoptCallbacks(int sign) {
        List<Account> causes = accounts.values().stream()
                .distinct()
                .filter(method -> sign * method.jdkGrowth() > 0 && !stranded.containsKey(method.name))
                .toList();
        double inJdk = causes.stream().mapToDouble(Account::jdkGrowth).sum();
        double amount = 0;
        for (Map.Entry<String, Stranded> callback : stranded.entrySet()) {
            if (callback.getValue().calls <= sign * inJdk) {
                amount += callback.getValue().growth;
                kept.merge(callback.getKey(), -callback.getValue().growth, Double::sum);
            }
        }
        Map<String, Double> rising = new HashMap<>();
        for (Account cause : causes) {
            double part = amount * cause.jdkGrowth() / inJdk;
            double stays = part * (1 - explained(cause, cause.a.inJdk, cause.b.inJdk, sign));
            rising.put(cause.name, part - stays);
            kept.merge(cause.name, stays, Double::sum);
            adopted.put(cause.name, stays);
        }
        return rising;
    }

    private void handUp(Map<String, Double> rising, int sign, CalleesFirst order) {
        for (String callee : order.methods()) {
            double amount = rising.getOrDefault(callee, 0.0);
            if (amount != 0) {
                handUp(callee, amount, sign, order, rising);
            }
        }
    }

    private void handUp(String callee, double amount, int sign, CalleesFirst order, Map<String, Double> rising) {
        Map<String, Link> links = new TreeMap<>(byCallee.getOrDefault(callee, Map.of()));
        // Calls from code that was not measured keep their part here. Those that close a cycle have none.
        double unseen = sign * (account(callee).b.entries - account(callee).a.entries)
                - links.values().stream()
                        .mapToDouble(link -> sign * (link.b - link.a))
                        .sum();
        links.entrySet()
                .removeIf(link ->
                        sign * (link.getValue().b - link.getValue().a) <= 0 || !order.carries(link.getKey(), callee));
        double all = Math.max(0, unseen)
                + links.values().stream()
                        .mapToDouble(link -> sign * (link.b - link.a))
                        .sum();
        double left = links.isEmpty() ? amount : amount * Math.max(0, unseen) / all;
        kept.merge(callee, left, Double::sum);
        if (unseen > ROUNDING * all) {
            stranded.put(callee, new Stranded(unseen, left));
        }
        links.forEach((caller, link) -> {
            double part = amount * sign * (link.b - link.a) / all;
            double stays = part * (1 - explained(account(caller), link.a, link.b, sign));
            rising.merge(caller, part - stays, Double::sum);
            kept.merge(caller, stays, Double::sum);
            calls.computeIfAbsent(caller, name -> new ArrayList<>()).add(new Blame(callee, link, stays));
        });
    }

    /** Returns what part of a change from a to b comes from the method being entered more or less often. */
    private static double explained(Account method, double a, double b, int sign) {
        double fewer = sign > 0 ? method.a.entries : method.b.entries;
        double more = sign > 0 ? method.b.entries : method.a.entries;
        return more <= fewer ? 0 : Math.min(1, (1 - fewer / more) * Math.max(a, b) / Math.abs(b - a));
    }

    private Place place(String name, double growth) {
        Account account = account(name);
        Place own = account.place();
        if (!own.call().isEmpty()) {
            own = new Place(
                    own.method(), own.source(), own.line(), own.call(), own.growth() + adopted.getOrDefault(name, 0.0));
        }
        // A new call adds instructions to its caller as well, so it need not outweigh them.
        Blame most = calls.getOrDefault(name, List.of()).stream()
                .max(Comparator.comparingDouble(blame -> blame.growth * growth))
                .orElse(null);
        if (most == null || (2 * most.growth - own.growth()) * growth <= 0 || most.growth * growth <= 0) {
            return own;
        }
        if (most.link.inB.isEmpty()) {
            return new Place(name, account.source(), 0, most.callee, most.growth);
        }
        CallEdge edge = most.link.mostChanged(account, Math.signum(growth));
        return new Place(edge.caller().name(), edge.caller().source(), edge.line(), most.callee, most.growth);
    }
}
